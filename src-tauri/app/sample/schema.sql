-- The sample origin. Only the table and column names are the team's; the types are a guess.
PRAGMA journal_mode = WAL;

CREATE TABLE FundsDataSets (
    ID INTEGER PRIMARY KEY,
    FundProvider TEXT, FundTicker TEXT, FundTickerUnique TEXT UNIQUE, FundName TEXT,
    ISIN TEXT, CUSIP TEXT, CINS TEXT, SEDOL TEXT, LEI TEXT, FIGI TEXT, BBGID TEXT, MIC TEXT, RIC TEXT,
    InceptionDate TEXT, FundClosed INTEGER DEFAULT 0, FundClosedDate TEXT,
    FundDomicile TEXT, AssetClass TEXT, FundType TEXT, FundThesis TEXT, FundRebalancingFrequency TEXT,
    IndexName TEXT, IndexRebalancingFrequency TEXT, IndexReconstructionFrequency TEXT,
    FundUrl TEXT, FundFactSheetUrl TEXT, FundProspectusUrl TEXT, IndexDocumentationUrl TEXT,
    DataSet TEXT, Downloader TEXT, AuxiliaryData TEXT,
    ChatGPTResponse TEXT, ChatGPTLastUpdate TEXT, Processed INTEGER DEFAULT 0, Notes TEXT
);

CREATE TABLE PromptProviderFunds (
    ID INTEGER PRIMARY KEY, Name TEXT, LastReviewDate TEXT, ReviewFinished INTEGER DEFAULT 0, Notes TEXT
);

CREATE TABLE Tickers (
    ID INTEGER PRIMARY KEY, Yahoo TEXT, Name TEXT, Stooq TEXT, Sector TEXT, Exchange TEXT, Country TEXT,
    ISIN TEXT, FMP_Industry TEXT, FMP_Sector TEXT, FMP_Description TEXT
);
INSERT INTO Tickers (Yahoo, Name) VALUES ('NVDA', 'NVIDIA'), ('AAPL', 'Apple');

CREATE TABLE InvestmentTheses (ID INTEGER PRIMARY KEY, ThesisCode TEXT);
INSERT INTO InvestmentTheses (ThesisCode) VALUES ('CRYPTO_ETF');

CREATE TABLE CryptoSymbols (ID INTEGER PRIMARY KEY, Ticker TEXT);
INSERT INTO CryptoSymbols (Ticker) VALUES ('BTC'), ('ETH');
