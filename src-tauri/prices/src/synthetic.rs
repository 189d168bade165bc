//! Made-up prices from a seed: pure noise, or noise with effects of a known strength planted in it.

use alpha_backtest::{DAYS_A_YEAR, Panel, inverse_normal};
use alpha_base::cancel::Cancel;
use fastrand::Rng;
use jiff::civil::{Date, Weekday, date};

use crate::content::{ColumnKind, Content};
use crate::derive::add_derived;
use crate::store::Draft;
use crate::timeline::{ALWAYS, Timeline};
use crate::{HoldOut, Prices, Result, Saved, SetName};

pub const SAMPLE_NAME: &str = "synthetic-sample";

const FIRST_DAY: Date = date(2015, 1, 5);
const SECTORS: [&str; 8] =
    ["Consumer", "Energy", "Finance", "Health", "Industry", "Materials", "Technology", "Utilities"];
const INDUSTRIES_IN_A_SECTOR: usize = 3;
/// Daily, as are all the spreads here.
const MARKET_SPREAD: f64 = 0.008;
const SECTOR_SPREAD: f64 = 0.008;

/// The same recipe always gives the same prices.
#[derive(Debug, Clone, PartialEq)]
pub struct Synthetic {
    pub seed: u64,
    pub symbols: usize,
    pub days: usize,
    /// With none, nothing predicts a return.
    pub effects: Vec<Planted>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Planted {
    pub effect: Effect,
    /// The true Sharpe of the effect's expression under the default settings, if it is the only one.
    pub sharpe: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// The last week's losers gain.
    Price,
    /// Stocks gain after a day of unusual volume.
    Volume,
    /// Stocks gain after a day behind their sector.
    Sector,
}

impl Effect {
    /// The expression that earns it.
    pub fn expression(self) -> &'static str {
        match self {
            Self::Price => "rank(-ts_sum(returns, 5))",
            Self::Volume => "rank(volume / adv20)",
            Self::Sector => "group_rank(-returns, sector)",
        }
    }

    pub fn at(self, sharpe: f64) -> Planted {
        Planted { effect: self, sharpe }
    }
}

impl Synthetic {
    pub fn noise(seed: u64, symbols: usize, days: usize) -> Self {
        Self { seed, symbols, days, effects: Vec::new() }
    }

    #[must_use]
    pub fn with(mut self, effect: Effect, sharpe: f64) -> Self {
        self.effects.push(effect.at(sharpe));
        self
    }

    pub fn sample() -> Self {
        let noise = Self::noise(1, 200, 1500);
        noise.with(Effect::Price, 1.5).with(Effect::Volume, 2.0).with(Effect::Sector, 1.5)
    }

    /// Every day and every field, with no store and no seal.
    pub fn panel(&self) -> Panel {
        let content = self.content();
        let days = content.dates.len();
        content.into_panel(days).expect("the grids are made to fit")
    }

    fn content(&self) -> Content {
        let (symbols, days) = (self.symbols.max(1), self.days.max(1));
        let mut market = Market::new(self.seed, symbols, days);
        (0..days).for_each(|day| market.trade(day, &self.effects));

        let digits = symbols.to_string().len();
        let is_weekday = |day: &Date| !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday);
        let mut content = Content {
            dates: FIRST_DAY
                .series(jiff::Span::new().days(1))
                .filter(is_weekday)
                .take(days)
                .collect(),
            symbols: (1..=symbols).map(|number| format!("SYN{number:0digits$}")).collect(),
            ..Content::default()
        };
        let names = content.symbols.clone();
        let stocks = || names.iter().map(String::as_str).zip(&market.stocks);
        let sectors = stocks().map(|(name, stock)| (name, ALWAYS, Some(SECTORS[stock.sector])));
        let industries = stocks().map(|(name, stock)| (name, ALWAYS, Some(&*stock.industry)));
        let shares = stocks().map(|(name, stock)| (name, ALWAYS, stock.shares as f32));
        content.set_steps("sector", ColumnKind::Group, Timeline::of_labels(sectors));
        content.set_steps("industry", ColumnKind::Group, Timeline::of_labels(industries));
        content.set_steps("sharesout", ColumnKind::Accounts, Timeline::of_numbers(shares));
        for (name, values) in ["open", "high", "low", "close", "volume"].iter().zip(market.bars) {
            content.set_grid(name, ColumnKind::Daily, values);
        }
        add_derived(&mut content);
        content
    }
}

impl Prices {
    /// Adding the same recipe again changes nothing.
    pub fn add_synthetic(
        &self,
        name: &SetName,
        recipe: &Synthetic,
        hold_out: Option<HoldOut>,
    ) -> Result<Saved> {
        let source = format!("Synthetic, from seed {}", recipe.seed);
        let draft =
            Draft { content: recipe.content(), source, warnings: Vec::new(), synthetic: true };
        self.save(name, hold_out, "", &Cancel::default(), |_| Ok(draft))
    }

    pub fn add_sample(&self) -> Result<Saved> {
        self.add_synthetic(&SAMPLE_NAME.parse()?, &Synthetic::sample(), None)
    }
}

struct Market {
    random: Rng,
    stocks: Vec<Stock>,
    /// The open, high, low, close and volume.
    bars: [Vec<f32>; 5],
}

struct Stock {
    sector: usize,
    industry: String,
    spread: f64,
    shares: f64,
    close: f64,
    /// The newest comes last.
    returns: Vec<f64>,
    volumes: Vec<f64>,
}

impl Market {
    fn new(seed: u64, symbols: usize, days: usize) -> Self {
        let mut random = Rng::with_seed(seed);
        let stock = |number: usize| {
            let (sector, within) = (number % SECTORS.len(), number / SECTORS.len());
            Stock {
                sector,
                industry: format!("{} {}", SECTORS[sector], 1 + within % INDUSTRIES_IN_A_SECTOR),
                spread: 0.012 + 0.010 * random.f64(),
                shares: (2e8 * normal(&mut random).exp()).round(),
                close: 20.0 + 130.0 * random.f64(),
                returns: Vec::new(),
                volumes: Vec::new(),
            }
        };
        let stocks = (0..symbols).map(stock).collect();
        Self { random, stocks, bars: std::array::from_fn(|_| Vec::with_capacity(days * symbols)) }
    }

    fn trade(&mut self, day: usize, effects: &[Planted]) {
        let mut expected = vec![0.0; self.stocks.len()];
        for planted in effects.iter().filter(|_| day > 0) {
            self.plant(planted, &mut expected);
        }
        let random = &mut self.random;
        let market = MARKET_SPREAD * normal(random);
        let sectors = SECTORS.map(|_| SECTOR_SPREAD * normal(random));
        for (stock, expected) in self.stocks.iter_mut().zip(expected) {
            let overnight = 0.4 * stock.spread * normal(random);
            let by_day = 0.84f64.sqrt() * stock.spread * normal(random);
            let change = (expected + market + sectors[stock.sector] + overnight + by_day).max(-0.9);
            let (open, close) = (stock.close * (1.0 + overnight), stock.close * (1.0 + change));
            let high = open.max(close) * (1.0 + stock.spread * 0.6 * random.f64());
            let low = open.min(close) * (1.0 - stock.spread * 0.6 * random.f64());
            let volume = (0.005 * stock.shares * (0.4 * normal(random)).exp()).round();
            for (values, value) in self.bars.iter_mut().zip([open, high, low, close, volume]) {
                values.push(value as f32);
            }
            stock.close = close;
            keep_last(&mut stock.returns, 5, change);
            keep_last(&mut stock.volumes, 20, volume);
        }
    }

    /// Adds returns in proportion to the expression's weights, just large enough that the mean of
    /// today's PnL over its spread is the planted Sharpe.
    fn plant(&self, planted: &Planted, expected: &mut [f64]) {
        let last = |values: &[f64]| values[values.len() - 1];
        let signal = |stock: &Stock| match planted.effect {
            Effect::Price => (0, -stock.returns.iter().sum::<f64>()),
            Effect::Volume => (0, last(&stock.volumes) / stock.volumes.iter().sum::<f64>()),
            Effect::Sector => (stock.sector, -last(&stock.returns)),
        };
        let mut order = Vec::from_iter(self.stocks.iter().map(signal).zip(0..));
        order.sort_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut weights = vec![0.0; order.len()];
        for peers in order.chunk_by(|(a, _), (b, _)| a.0 == b.0).filter(|peers| peers.len() > 1) {
            for (rank, &(_, stock)) in peers.iter().enumerate() {
                weights[stock] = rank as f64 / (peers.len() - 1) as f64 - 0.5;
            }
        }

        let (mut variance, mut sectors) = (0.0, [0.0; SECTORS.len()]);
        for (stock, weight) in self.stocks.iter().zip(&weights) {
            variance += (weight * stock.spread).powi(2);
            sectors[stock.sector] += weight * SECTOR_SPREAD;
        }
        let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
        let mean = planted.sharpe * ((variance + squares(&sectors)) / DAYS_A_YEAR).sqrt();
        let scale = mean / squares(&weights).max(f64::MIN_POSITIVE);
        for (expected, weight) in expected.iter_mut().zip(weights) {
            *expected += scale * weight;
        }
    }
}

fn normal(random: &mut Rng) -> f64 {
    inverse_normal((f64::from(random.u32(..)) + 0.5) / 2f64.powi(32))
}

fn keep_last(values: &mut Vec<f64>, count: usize, value: f64) {
    if values.len() == count {
        values.remove(0);
    }
    values.push(value);
}
