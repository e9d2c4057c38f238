//! Tuples as MLIR's attributes: TBAA, alias scopes, access groups and loop ids.

use rustc_hash::FxHashMap;

use super::debug_info::DebugInfo;
use super::locations::Locations;
use crate::llvm::hints;
use crate::llvm::losses::Losses;
use crate::llvm::spelling::{self, Role};
use crate::{Attr, AttrKind, Context, Md, NodeKind, Record};

/// The attributes for one module's nodes, and what the module has lost so far.
pub(super) struct Nodes {
    pub debug_info: DebugInfo,
    pub locations: Locations,
    pub losses: Losses,
    pub origin: super::Origin,
    /// The attribute of each tuple; `None` if it has none, or none yet.
    tuples: FxHashMap<(Md, Role), Option<Attr>>,
    /// MLIR has only one TBAA root without a name.
    unnamed_root: Option<Md>,
}

enum Step {
    Enter(Md, Role),
    /// The leaves of this spelling are done, in the roles that they have in it.
    Finish(Md, Role, Attr, FxHashMap<Md, Role>),
}

impl Nodes {
    pub fn new(losses: Losses, origin: super::Origin) -> Self {
        let (debug_info, locations, tuples) = Default::default();
        Self { debug_info, locations, losses, origin, tuples, unnamed_root: None }
    }

    pub fn into_losses(mut self) -> Losses {
        self.debug_info.report(&mut self.losses);
        self.losses
    }

    /// The attribute for the tuple `root` in `role`, if MLIR can hold it and all that it leads to.
    pub fn tuple(&mut self, ctx: &Context, root: Md, role: Role) -> Option<Attr> {
        if let Some(&known) = self.tuples.get(&(root, role)) {
            return known;
        }
        let mut steps = vec![Step::Enter(root, role)];
        while let Some(step) = steps.pop() {
            match step {
                Step::Enter(md, role) if self.tuples.contains_key(&(md, role)) => {}
                Step::Enter(md, role) => {
                    self.tuples.insert((md, role), None);
                    let mut leaves = Vec::new();
                    // LLVM takes an empty tuple as a TBAA root, which says what one that names itself does.
                    let is_empty_root = role == Role::TbaaType && ctx[md].fields.is_empty();
                    let spelled = if is_empty_root { ctx.self_referring_tuple([]) } else { md };
                    let spelled_for_mlir =
                        spelling::to_mlir(ctx, spelled, role, &mut |md, role| leaves.push((md, role)));
                    if let Some((record, left_out)) = spelled_for_mlir.filter(|_| self.fits(ctx, md, role)) {
                        self.losses.add(hints::LOOP_PROPERTY, left_out);
                        steps.push(Step::Finish(md, role, record, leaves.iter().copied().collect()));
                        steps.extend(leaves.into_iter().rev().map(|(md, role)| Step::Enter(md, role)));
                    }
                }
                Step::Finish(md, role, record, roles) => {
                    let attr = self.without_nodes(ctx, record, &roles);
                    self.tuples.insert((md, role), attr);
                }
            }
        }
        self.tuples[&(root, role)]
    }

    /// Whether a tuple that has a spelling also keeps to what MLIR asks of its parts.
    fn fits(&mut self, ctx: &Context, md: Md, role: Role) -> bool {
        let is_unnamed_root = |md: Md| ctx[md].fields.first().is_none_or(|&first| first == md.into());
        match role {
            Role::TbaaTag => ctx[md].children().all(|ty| ctx[ty].fields.len() > 1 && !is_unnamed_root(ty)),
            Role::TbaaType if is_unnamed_root(md) => *self.unnamed_root.get_or_insert(md) == md,
            _ => true,
        }
    }

    /// The spelling `attr` with attributes in place of its nodes, and identities of this module's.
    fn without_nodes(&mut self, ctx: &Context, attr: Attr, roles: &FxHashMap<Md, Role>) -> Option<Attr> {
        match &ctx[attr] {
            &AttrKind::Node(md) if ctx[md].kind == NodeKind::Location => self.fused_location(ctx, md),
            // A follow-up that lists its properties in place has a node made for it, with no role.
            &AttrKind::Node(md) => {
                crate::recurse(|| self.tuple(ctx, md, roles.get(&md).copied().unwrap_or(Role::Loop)))
            }
            AttrKind::Distinct { .. } => Some(self.debug_info.identity(ctx)),
            AttrKind::Record(record) => {
                let fields = record
                    .fields
                    .iter()
                    .map(|(key, value)| Some((key.clone(), self.without_nodes(ctx, *value, roles)?)));
                let (name, fields) = (record.name.clone(), fields.collect::<Option<_>>()?);
                Some(ctx.attr(AttrKind::Record(Box::new(Record { name, fields, ..**record }))))
            }
            _ => Some(attr),
        }
    }
}
