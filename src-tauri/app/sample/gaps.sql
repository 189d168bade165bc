-- Runs once the real funds are in. It adds what is invented, and makes gaps for an assistant to fill.
INSERT INTO PromptProviderFunds (Name, Notes)
SELECT FundProvider, 'Sample data.' FROM FundsDataSets GROUP BY 1 ORDER BY min(ID);

UPDATE FundsDataSets SET
    FundTickerUnique = FundTicker,
    DataSet = 'Z:\DataSets\' || FundProvider || '\' || FundTicker || '\DataSet',
    FundType = CASE
        WHEN FundName LIKE '% ETP' THEN 'ETP'
        WHEN FundName LIKE '% ETC' THEN 'ETC'
        WHEN FundName LIKE '%Admiral Shares' THEN 'Mutual fund'
        ELSE 'ETF'
    END,
    AssetClass = CASE
        WHEN FundName LIKE '% ETP' OR FundName LIKE '%Bitcoin%' THEN 'Crypto'
        WHEN FundName LIKE '%Bond%' THEN 'Fixed income'
        WHEN FundName LIKE '%Gold%' THEN 'Commodity'
        WHEN FundName LIKE '%Overnight%' THEN 'Money market'
        ELSE 'Equity'
    END;
UPDATE FundsDataSets SET FundThesis = 'CRYPTO_ETF' WHERE AssetClass = 'Crypto';

UPDATE FundsDataSets SET
    ChatGPTResponse = json_object(
        'Summary', 'Sample data: not yet researched.', 'Replication', NULL, 'Distribution', NULL, 'Risks', json_array()),
    ChatGPTLastUpdate = '2026.01.15 09:00:00',
    Notes = 'Sample data: imported from the provider''s list.'
WHERE FundTicker IN ('IVV', 'SWDA', 'VWRD', 'BTCE');

UPDATE FundsDataSets SET ISIN = NULL
WHERE FundTicker IN ('VWCE', 'VUSA', 'VDEM', 'SWDA', 'BTCE', 'ZETH', 'EQQQ', 'XDWD', 'SLNC');
UPDATE FundsDataSets SET LEI = NULL WHERE FundTicker IN ('SWDA', 'CSP1', 'VUSA', 'SPY');
UPDATE FundsDataSets SET SEDOL = '' WHERE FundTicker IN ('SWDA', 'EWG');
UPDATE FundsDataSets SET InceptionDate = NULL WHERE FundTicker IN ('BTCE', 'VDEM', 'QQQ');
UPDATE FundsDataSets SET FundDomicile = NULL WHERE FundTicker IN ('ZETH', 'XEON');

-- A slip of one digit, for an assistant to correct.
UPDATE FundsDataSets SET InceptionDate = '2010.05.18' WHERE FundTicker = 'CSP1';
