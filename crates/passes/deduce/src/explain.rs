//! The evidence behind a pointer's type.
//!
//! Summaries hold no causes, so that moving an instruction leaves them equal. An explanation therefore collects the
//! constraints again, of just the items that the pointer is connected to.

use std::collections::VecDeque;

use pointee_ir::{Body, Definition, Identifier, Op, Place, Symbol, Type, Value};
use pointee_pass::View;
use pointee_types::{Adjacency, Evidence, EvidenceStep, Offset};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::collect::{Cause, Collected, collect};
use crate::declared::Source;
use crate::graph::{Constraint, Joined, Key, Node, Relation};
use crate::summary::{opened, summarize};

/// An explanation is read by a person, who needs the nearest evidence and not all of it.
const MAX_EVIDENCE: usize = 12;

/// The evidence for a parsed value, or for a variable's own address if there is none, the nearest first. A use of one
/// type at one offset appears once.
pub(crate) fn explain(view: View<'_>, definition: &Definition, value: Option<Value>) -> Vec<Evidence> {
    let fragments = summarize(view, definition).notes.shared;
    let definition = opened(definition);
    let collected = collect(view, &definition);
    let start = match value {
        Some(value) => {
            let named =
                collected.addresses.iter().filter(|(each, _)| definition.body.source_value(**each) == Some(value));
            named.max_by_key(|(each, _)| **each).map(|(_, address)| address.node)
        }
        None => collected.roles.keys.get(&Key::Variable(definition.name())).copied(),
    };
    let Some(start) = start else { return Vec::new() };

    let mut web = Web::default();
    web.add(&collected, definition.name(), &definition.body);
    let fragment = fragments.iter().position(|nodes| nodes.contains(&start));
    for other in fragment.map_or(Vec::new(), |fragment| view.connected(definition.name(), fragment)) {
        if let Some(definition) = view.definition(other).map(opened) {
            web.add(&collect(view, &definition), definition.name(), &definition.body);
        }
    }
    web.search(start, &crate::solve::classes(web.joined.node_count, &web.joined.constraints, view.pointer_width()))
}

/// The constraints of the connected items, each with its site.
#[derive(Default)]
struct Web {
    joined: Joined,
    sites: Vec<Site>,
}

/// Where a constraint comes from.
struct Site {
    place: Place,
    op: Option<Op>,
    callee: Option<Symbol>,
    declared: Option<Source>,
}

/// One way to reach a node: by a constraint, from another node.
#[derive(Clone, Copy)]
struct Hop {
    from: Node,
    constraint: usize,
}

impl Web {
    fn add(&mut self, collected: &Collected, name: Symbol, body: &Body) {
        self.joined.add(&collected.keys, collected.constraints.iter().map(|&(constraint, _)| constraint));
        for &(_, cause) in &collected.constraints {
            let (value, declared) = match cause {
                Cause::Value(value) => (Some(value), None),
                Cause::Declared(value, source) => (Some(value), Some(source)),
                Cause::Header => (None, None),
            };
            self.sites.push(Site {
                place: value.map_or(Place::Definition(name), |value| Place::Value(name, body[value].origin)),
                op: value.map(|value| body.op(value)),
                callee: value.and_then(|value| body.callee(value)),
                declared,
            });
        }
    }

    /// Breadth first, through links in both directions and through the cells that the solver merged.
    fn search(&self, start: Node, classes: &[Node]) -> Vec<Evidence> {
        let count = self.joined.node_count;
        let numbered = self.joined.constraints.iter().enumerate();
        let ends = numbered
            .clone()
            .flat_map(|(at, each)| [Some(each.node), each.other()].map(|end| Some((end? as usize, at))));
        let touching = Adjacency::new(count, ends.flatten());
        let cells = numbered.filter_map(|(at, each)| match each.relation {
            Relation::Holds(content) => Some((classes[content as usize] as usize, (content, at))),
            _ => None,
        });
        let cells = Adjacency::new(count, cells);

        let mut hops: FxHashMap<Node, Option<Hop>> = FxHashMap::from_iter([(start, None)]);
        let (mut queue, mut opened_classes) = (VecDeque::from([start]), FxHashSet::default());
        let (mut found, mut told) = (Vec::new(), FxHashSet::default());
        while let Some(node) = queue.pop_front().filter(|_| found.len() < MAX_EVIDENCE) {
            let mut next = Vec::new();
            for &at in &touching[node as usize] {
                let Constraint { node: subject, offset, relation } = self.joined.constraints[at];
                match relation {
                    Relation::Is(ty) | Relation::Allocates(ty) | Relation::Indexes(ty) | Relation::Accesses(ty) => {
                        if ty != Type::VOID && told.insert((ty, offset)) {
                            found.push(self.evidence(&hops, at, ty));
                        }
                    }
                    Relation::FlowsTo(other) | Relation::ComparedTo(other) | Relation::Equals(other) => {
                        next.push((if subject == node { other } else { subject }, at));
                    }
                    Relation::Holds(_) | Relation::Embeds(_) => {}
                }
            }
            if opened_classes.insert(classes[node as usize]) {
                next.extend(&cells[classes[node as usize] as usize]);
            }
            for (neighbour, constraint) in next {
                hops.entry(neighbour).or_insert_with(|| {
                    queue.push_back(neighbour);
                    Some(Hop { from: node, constraint })
                });
            }
        }
        found.truncate(MAX_EVIDENCE);
        found
    }

    fn evidence(&self, hops: &FxHashMap<Node, Option<Hop>>, at: usize, ty: Type) -> Evidence {
        let Constraint { node, offset, relation } = self.joined.constraints[at];
        let way = std::iter::successors(hops[&node], |hop| hops[&hop.from]);
        let mut steps: Vec<EvidenceStep> = way.map(|hop| self.step(hop.constraint, self.describe_hop(hop))).collect();
        steps.reverse();
        steps.push(self.step(at, describe_use(&self.sites[at], relation, ty)));
        Evidence { ty, offset, steps }
    }

    fn step(&self, at: usize, text: String) -> EvidenceStep {
        let message = text + &describe_offset(self.joined.constraints[at].offset);
        EvidenceStep { place: self.sites[at].place.clone(), message }
    }

    fn describe_hop(&self, hop: Hop) -> String {
        let (Constraint { node, relation, .. }, site) =
            (self.joined.constraints[hop.constraint], &self.sites[hop.constraint]);
        let (forwards, backwards) = match (relation, site.op) {
            (Relation::Holds(_), _) | (_, Some(Op::Gep(_))) => {
                return "is the same pointer in memory as this one".into();
            }
            (Relation::ComparedTo(_), _) => return "is compared with another pointer".into(),
            _ if let Some(callee) = site.callee.filter(|_| node == hop.from) => {
                return format!("is passed to `@{}`", Identifier(callee.as_str()));
            }
            (_, Some(Op::Call)) => ("is passed to a function", "is the argument of this call"),
            (_, Some(Op::Return)) => ("is returned", "is what this returns"),
            (_, Some(Op::Store(_))) => ("is stored in memory", "is what this stores"),
            (_, Some(Op::Phi | Op::Select)) => ("joins other pointers", "comes from an operand of this"),
            (_, Some(Op::InsertValue | Op::Aggregate)) => ("is put in an aggregate", "is a member of this aggregate"),
            _ => ("keeps its pointee through this builtin", "has the pointee of this builtin's operand"),
        };
        (if node == hop.from { forwards } else { backwards }).into()
    }
}

fn describe_use(site: &Site, relation: Relation, ty: Type) -> String {
    match (site.declared, relation, site.op) {
        (Some(Source::Attribute), ..) => format!("has an attribute that names `{ty}`"),
        (Some(Source::KernelMetadata), ..) => format!("points to `{ty}` by the kernel's argument metadata"),
        (Some(Source::MangledName), ..) => format!("points to `{ty}` by the function's mangled name"),
        (_, Relation::Allocates(_), _) => format!("is allocated as `{ty}`"),
        (_, Relation::Indexes(_), _) => format!("is indexed as `{ty}`"),
        (_, Relation::Accesses(_), Some(Op::Load(_))) => format!("is loaded as `{ty}`"),
        (_, Relation::Accesses(_), Some(Op::Store(_))) => format!("is stored to as `{ty}`"),
        (_, _, Some(Op::Expect(_) | Op::Spirv(_) | Op::OpenCl(_))) => format!("goes to an operation on `{ty}`"),
        _ => format!("is defined as `{ty}`"),
    }
}

fn describe_offset(offset: Offset) -> String {
    match (offset.constant, offset.strides().last()) {
        (0, None) => String::new(),
        (constant, None) => format!(", at byte {constant}"),
        (0, Some(stride)) => format!(", every {stride} bytes"),
        (constant, Some(stride)) => format!(", every {stride} bytes from byte {constant}"),
    }
}
