//! Each operator, in terms of the graph's primitive operations.

use alpha_fastexpr::Span;

use super::values::Value;
use super::{Compiler, MAX_WINDOW};
use crate::Operator;
use crate::graph::{Graph, Id, Op};
use crate::kernels::{Binary, Buckets, Cross, Daily, Grouped, Scan, Statistic, Unary};

/// Adds an operator's nodes to the graph, or reports what is wrong with its options.
pub(crate) type Lower = fn(&mut Call) -> Lowered;
type Lowered = Option<Value>;

/// A call whose inputs are compiled.
pub(crate) struct Call<'c, 'a> {
    pub(super) compiler: &'c mut Compiler<'a>,
    pub(super) operator: &'static Operator,
    pub(super) span: &'c Span,
    /// In the order of the parameters.
    pub(super) series: Vec<Id>,
    /// Its group and its window, if the operator has them.
    pub(super) group: Id,
    pub(super) days: usize,
    pub(super) options: Vec<(&'static str, Value, Span)>,
}

impl<'c, 'a> Call<'c, 'a> {
    pub(super) fn new(
        compiler: &'c mut Compiler<'a>,
        operator: &'static Operator,
        span: &'c Span,
    ) -> Self {
        Self {
            compiler,
            operator,
            span,
            series: Vec::new(),
            group: 0,
            days: 0,
            options: Vec::new(),
        }
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.compiler.graph
    }

    fn x(&self) -> Id {
        self.series[0]
    }

    /// What an operator that compares stocks may see of an input.
    fn pasteurized(&mut self, input: Id) -> Id {
        let Compiler { settings, members, graph, .. } = &mut *self.compiler;
        if settings.pasteurization { members.only(input, graph) } else { input }
    }

    /// With `nanHandling`, a window of nothing but gaps gives 0.
    fn windowed(&mut self, result: Id) -> Lowered {
        if !self.compiler.settings.nan_handling {
            return series(result);
        }
        let graph = &mut self.compiler.graph;
        let zero = graph.constant(0.0);
        series(self.series.iter().fold(result, |result, &input| {
            let count = graph.window(Statistic::Count, &[input], self.days);
            graph.daily(Daily::IfElse, &[count, result, zero])
        }))
    }

    fn over_window(&mut self, statistic: Statistic) -> Id {
        self.compiler.graph.window(statistic, &self.series, self.days)
    }

    fn over_day(&mut self, op: Cross) -> Id {
        let x = self.pasteurized(self.x());
        self.graph().daily(Daily::Cross(op), &[x])
    }

    /// The input without the values that the option `ignore` names, and its k-th latest value.
    fn kth_latest(&mut self) -> Option<[Id; 2]> {
        let (k, ignored) = (self.whole("k", 1..=self.days), self.ignored());
        let (x, days) = (self.x(), self.days);
        let graph = self.graph();
        let x =
            ignored?.into_iter().fold(x, |x, value| graph.with_constant(Binary::Except, x, value));
        let latest = match k? {
            1 => graph.window(Statistic::Latest, &[x], days),
            k => graph.add(Op::Scan(Scan::KthLatest { k, days }), &[x]),
        };
        Some([x, latest])
    }
}

/// Arithmetic and logic.
impl Call<'_, '_> {
    pub(crate) fn unary(&mut self, op: Unary) -> Lowered {
        series(self.compiler.graph.unary(op, self.series[0]))
    }

    pub(crate) fn fold(&mut self, op: Binary) -> Lowered {
        let graph = &mut self.compiler.graph;
        series(self.series.iter().copied().reduce(|x, y| graph.binary(op, x, y))?)
    }

    pub(crate) fn filtered(&mut self, op: Binary, gap: f64) -> Lowered {
        if self.flag("filter")? {
            for input in &mut self.series {
                *input = self.compiler.graph.with_constant(Binary::Otherwise, *input, gap);
            }
        }
        self.fold(op)
    }

    pub(crate) fn signed_power(&mut self) -> Lowered {
        let (x, y, graph) = (self.x(), self.series[1], self.graph());
        let (sign, size) = (graph.unary(Unary::Sign, x), graph.unary(Unary::Abs, x));
        let power = graph.binary(Binary::Power, size, y);
        series(graph.binary(Binary::Multiply, sign, power))
    }

    pub(crate) fn if_else(&mut self) -> Lowered {
        series(self.compiler.graph.daily(Daily::IfElse, &self.series))
    }

    pub(crate) fn densify(&mut self) -> Lowered {
        let group = self.pasteurized(self.group);
        Some(Value::Group(self.graph().daily(Daily::Densify, &[group])))
    }

    pub(crate) fn bucket(&mut self) -> Lowered {
        let skips_both = self.flag("skipBoth")?;
        let buckets = Buckets {
            skips_first: self.flag("skipBegin")? || skips_both,
            skips_last: self.flag("skipEnd")? || skips_both,
            groups_gaps: self.flag("NaNGroup")?,
            edges: self.edges()?,
        };
        Some(Value::Group(self.compiler.graph.daily(Daily::Bucket(buckets), &self.series)))
    }
}

/// Time series.
impl Call<'_, '_> {
    pub(crate) fn window(&mut self, statistic: Statistic) -> Lowered {
        let result = self.over_window(statistic);
        if statistic == Statistic::Gaps { series(result) } else { self.windowed(result) }
    }

    pub(crate) fn shifted(&mut self, statistic: Statistic) -> Lowered {
        let (result, constant) = (self.over_window(statistic), self.number("constant")?);
        let result = self.graph().with_constant(Binary::Add, result, constant);
        self.windowed(result)
    }

    pub(crate) fn scan(&mut self, scan: Scan) -> Lowered {
        series(self.compiler.graph.add(Op::Scan(scan), &self.series))
    }

    pub(crate) fn ts_delay(&mut self) -> Lowered {
        series(self.compiler.graph.delay(self.series[0], self.days))
    }

    pub(crate) fn ts_delta(&mut self) -> Lowered {
        let (x, days, graph) = (self.x(), self.days, self.graph());
        let earlier = graph.delay(x, days);
        series(graph.binary(Binary::Subtract, x, earlier))
    }

    pub(crate) fn ts_decay_linear(&mut self) -> Lowered {
        let is_dense = self.flag("dense")?;
        self.window(if is_dense { Statistic::DenseDecay } else { Statistic::Decay })
    }

    pub(crate) fn ts_quantile(&mut self) -> Lowered {
        let op = Binary::Quantile(self.driver()?);
        let (rank, count) = (self.over_window(Statistic::Rank), self.over_window(Statistic::Count));
        let result = self.graph().binary(op, rank, count);
        self.windowed(result)
    }

    pub(crate) fn ts_regression(&mut self) -> Lowered {
        let (lag, part) = (self.whole("lag", 0..=MAX_WINDOW), self.whole("rettype", 0..=9));
        self.series[1] = self.compiler.graph.delay(self.series[1], lag?);
        self.window(Statistic::Regression(part?))
    }

    pub(crate) fn ts_step(&mut self) -> Lowered {
        let (step, graph) = (self.number("n")?, self.graph());
        let day = graph.daily(Daily::DayNumber, &[]);
        series(graph.with_constant(Binary::Multiply, day, step))
    }

    pub(crate) fn kth_element(&mut self) -> Lowered {
        let [_, latest] = self.kth_latest()?;
        self.windowed(latest)
    }

    pub(crate) fn ts_backfill(&mut self) -> Lowered {
        let [x, latest] = self.kth_latest()?;
        let filled = self.graph().binary(Binary::Otherwise, x, latest);
        self.windowed(filled)
    }

    pub(crate) fn last_diff_value(&mut self) -> Lowered {
        let scan = Op::Scan(Scan::LastDifferent { days: self.days });
        let result = self.compiler.graph.add(scan, &self.series);
        self.windowed(result)
    }

    pub(crate) fn hump(&mut self) -> Lowered {
        let (share, size) = (self.size("hump")?, self.over_day(Cross::TotalSize));
        let limit = self.graph().with_constant(Binary::Multiply, size, share);
        self.series.push(limit);
        self.scan(Scan::Hump)
    }
}

/// Across the stocks of one day.
impl Call<'_, '_> {
    pub(crate) fn cross(&mut self, op: Cross) -> Lowered {
        series(self.over_day(op))
    }

    pub(crate) fn normalize(&mut self) -> Lowered {
        let (divides, limit) = (self.flag("useStd")?, self.size("limit")?);
        let limit = if limit == 0.0 { f64::INFINITY } else { limit };
        self.cross(Cross::Normalize { divides, limit })
    }

    pub(crate) fn winsorize(&mut self) -> Lowered {
        let deviations = self.size("std")?;
        self.cross(Cross::Winsorize { deviations })
    }

    pub(crate) fn scale(&mut self) -> Lowered {
        let [long, short] = ["longscale", "shortscale"]
            .map(|side| if self.is_given(side) { self.size(side).map(Some) } else { Some(None) });
        let both = self.number("scale")?;
        self.cross(Cross::Scale { both, long: long?, short: short? })
    }

    pub(crate) fn quantile(&mut self) -> Lowered {
        let (op, sigma) = (Binary::Quantile(self.driver()?), self.number("sigma")?);
        let (rank, count) = (self.over_day(Cross::Rank), self.over_day(Cross::Count));
        let shaped = self.graph().binary(op, rank, count);
        series(self.graph().with_constant(Binary::Multiply, shaped, sigma))
    }

    pub(crate) fn grouped(&mut self, op: Grouped) -> Lowered {
        let is_market = self.compiler.graph.constant_of(self.group).is_some();
        match op {
            Grouped::Rank if is_market => self.cross(Cross::Rank),
            Grouped::ZScore if is_market => self.cross(Cross::ZScore),
            Grouped::Neutralize if is_market => {
                self.cross(Cross::Normalize { divides: false, limit: f64::INFINITY })
            }
            _ => {
                let inputs = [self.x(), self.pasteurized(self.group)];
                series(self.graph().daily(Daily::Grouped(op), &inputs))
            }
        }
    }

    pub(crate) fn group_mean(&mut self) -> Lowered {
        let (x, weight, group) = (self.x(), self.series[1], self.pasteurized(self.group));
        let mean = self.graph().daily(Daily::GroupMean, &[x, weight, group]);
        if self.compiler.settings.nan_handling {
            return series(mean);
        }
        series(self.graph().daily(Daily::WherePresent, &[mean, x, x]))
    }

    pub(crate) fn group_backfill(&mut self) -> Lowered {
        use Statistic::{Count, Deviation, Max, Mean, Min};
        let op = Op::GroupBackfill { days: self.days, deviations: self.size("std")? };
        let mut inputs = vec![self.x(), self.pasteurized(self.group)];
        inputs.extend([Count, Mean, Deviation, Min, Max].map(|part| self.over_window(part)));
        series(self.graph().add(op, &inputs))
    }
}

fn series(id: Id) -> Lowered {
    Some(Value::Series(id))
}
