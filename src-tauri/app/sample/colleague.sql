-- What a colleague types at the origin, after the assistant has made its proposals.
UPDATE FundsDataSets SET FundDomicile = 'Deutschland' WHERE FundTicker = 'ZETH';

-- Slips, for Data health to find.
UPDATE FundsDataSets SET InceptionDate = replace(InceptionDate, '.', '-') WHERE FundTicker IN ('MDY', 'XLK');
UPDATE FundsDataSets SET FundDomicile = 'United Sates' WHERE FundTicker = 'XLE';
