//! A compiled expression, with all that its settings add to it.

use alpha_fastexpr::{Finding, nearest};

use crate::graph::{Graph, Id, Op, Source};
use crate::kernels::{Binary, Daily, Largest, Statistic};
use crate::{MARKET, Neutralization, Schema, Settings, Universe};

/// About three months.
const LIQUIDITY_DAYS: usize = 63;

/// An expression and its settings, ready to run on any panel that has its fields.
#[derive(Debug, Clone)]
pub struct Program {
    pub(crate) graph: Graph,
    settings: Settings,
    /// The expression's own value.
    pub(crate) signal: Id,
    /// The signal within the universe, after decay.
    pub(crate) alpha: Id,
    /// What it trades at.
    pub(crate) price: Id,
    /// The groups to neutralize in, unless that is the market or nothing.
    pub(crate) neutral_in: Option<Id>,
    /// The most liquid third of the universe, if there is a volume to tell it by.
    pub(crate) liquid: Option<Id>,
    has_sector: bool,
}

/// A stock is in the universe where neither node has a gap.
#[derive(Debug, Clone, Copy)]
pub(super) struct Members([Id; 2]);

impl Program {
    pub(super) fn new(
        mut graph: Graph,
        signal: Id,
        members: Members,
        schema: &Schema,
        settings: &Settings,
    ) -> Self {
        let mut alpha = members.only(signal, &mut graph);
        if settings.decay > 1 {
            let decayed = graph.window(Statistic::Decay, &[alpha], settings.decay as usize);
            alpha = graph.daily(Daily::WherePresent, &[decayed, alpha, alpha]);
        }
        let neutral_in = match &settings.neutralization {
            Neutralization::Group(name) if name != MARKET => {
                Some(graph.source(Source::Group(name.clone())))
            }
            _ => None,
        };
        Self {
            signal,
            alpha,
            neutral_in,
            price: graph.field(settings.fill.price()),
            liquid: schema
                .has_field("volume")
                .then(|| members.most_liquid(Largest::Third, &mut graph)),
            has_sector: schema.has_group("sector"),
            settings: settings.clone(),
            graph,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The fields and groups that a signal or a trial reads, by name.
    pub fn fields(&self) -> Vec<&str> {
        self.names(&self.trial_roots(), None)
    }

    /// Those that a full backtest reads.
    pub fn report_fields(&self) -> Vec<&str> {
        self.names(&self.report_roots(), self.has_sector.then_some("sector"))
    }

    pub(crate) fn trial_roots(&self) -> Vec<Id> {
        [self.alpha, self.price].into_iter().chain(self.neutral_in).collect()
    }

    pub(crate) fn report_roots(&self) -> Vec<Id> {
        self.trial_roots().into_iter().chain(self.liquid).collect()
    }

    fn names(&self, roots: &[Id], other: Option<&'static str>) -> Vec<&str> {
        let needed = self.graph.needed(roots, |_| false).into_iter();
        let names = needed.filter_map(|id| match &self.graph[id].op {
            Op::Source(Source::Field(name) | Source::Group(name)) => Some(name.as_str()),
            _ => None,
        });
        let mut names: Vec<_> = names.chain(other).collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl Members {
    pub(super) fn of(universe: Universe, graph: &mut Graph) -> Self {
        let all = Self([graph.field("close"), graph.source(Source::Membership)]);
        match universe {
            Universe::All => all,
            Universe::Top(count) => {
                Self([all.most_liquid(Largest::Count(count as usize), graph); 2])
            }
        }
    }

    /// `x`, with gaps outside the universe.
    pub(super) fn only(self, x: Id, graph: &mut Graph) -> Id {
        if self.covers(x, graph) {
            return x;
        }
        graph.daily(Daily::WherePresent, &[x, self.0[0], self.0[1]])
    }

    /// Whether `x` plainly has those gaps already, as a rank within the universe has.
    fn covers(self, mut x: Id, graph: &Graph) -> bool {
        loop {
            let inputs = &graph[x].inputs;
            match &graph[x].op {
                Op::Daily(Daily::WherePresent) if inputs[1..] == self.0 => return true,
                Op::Daily(Daily::Grouped(_)) => x = inputs[1],
                Op::Daily(op) if op.keeps_gaps() => x = inputs[0],
                _ => return false,
            }
        }
    }

    fn most_liquid(self, largest: Largest, graph: &mut Graph) -> Id {
        let (close, volume) = (graph.field("close"), graph.field("volume"));
        let dollars = graph.binary(Binary::Multiply, close, volume);
        let mean = graph.window(Statistic::Mean, &[dollars], LIQUIDITY_DAYS);
        let mean = self.only(mean, graph);
        graph.daily(Daily::Largest(largest), &[mean])
    }
}

/// What the settings need and the prices lack.
pub(super) fn missing_data(schema: &Schema, settings: &Settings) -> Vec<Finding> {
    let mut needs = vec![("close", "a backtest".to_owned())];
    if settings.fill.price() != "close" {
        needs.push((settings.fill.price(), format!("the fill {}", settings.fill)));
    }
    if settings.universe != Universe::All {
        needs.push(("volume", format!("the universe {}", settings.universe)));
    }
    let missing = needs.into_iter().filter(|(field, _)| !schema.has_field(field));
    let mut findings: Vec<_> = missing
        .map(|(field, user)| format!("{user} needs the field {field}, which these prices lack"))
        .map(Finding::of_setting)
        .collect();
    if let Neutralization::Group(name) = &settings.neutralization
        && !schema.has_group(name)
    {
        let groups: Vec<_> = schema.groups().collect();
        let message = format!(
            "neutralization needs the group {name:.100}, but these prices have only {}",
            groups.join(", ")
        );
        let suggestion = nearest(name, groups.into_iter()).map(|name| name.to_ascii_uppercase());
        findings.push(Finding { suggestion, ..Finding::of_setting(message) });
    }
    findings
}
