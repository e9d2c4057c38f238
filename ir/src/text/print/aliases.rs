//! Chooses what gets an alias, and its name, by a walk in the order of the text.
//!
//! Every node gets one, since that is its identity, unless it has one use that can hold it. So do
//! named structs, and whatever is deep, or large and shared: no DAG is ever written out as a tree.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tokens::{SHORT_RUN, copy_run};
use crate::core::MainDialect;
use crate::metadata::FieldType;
use crate::support::digits::write_number;
use crate::text::chars;
use crate::text::{TextHooks, Written};
use crate::walk::{self, Item, ItemMap};
use crate::{Attr, AttrKind, Brackets, Context, Field, Md, Module, NodeKind, Op, StructName, Symbol, TypeKind};

/// What is shared gets an alias from about this many tokens.
const LARGE: u8 = 24;
/// Anything gets an alias from this depth.
const DEEP: u8 = 64;

type Role = <MainDialect as TextHooks>::Role;

#[derive(Clone, Copy, Default)]
struct State {
    /// One more than the place of its alias's prefix; 0 for no alias.
    prefix: u32,
    /// What follows the prefix; 0 for nothing.
    number: u32,
    /// How often it is referred to, up to 2.
    uses: u8,
    /// How large and how deep its text is, up to 255.
    size: u8,
    depth: u8,
    /// Whether a use is where MLIR's syntax has no room for an alias, or where a node can be inline.
    wanted_inline: bool,
    /// Whether it is only ever an op's dictionary, which is written in place.
    only_of_ops: bool,
    /// Whether it can be read only inside a record, and so not in an alias's definition.
    needs_record: bool,
}

#[derive(Default)]
pub(super) struct Aliases {
    states: ItemMap<State>,
    /// Each prefix, with its `#` or `!`, and its length. Spaces follow it, for the sake of [`copy_run`].
    prefixes: Vec<(String, usize)>,
    /// What has an alias, each after what it refers to, apart from cycles.
    defined: Vec<Item>,
    spellings: FxHashMap<Md, Attr>,
    unnamed_symbols: FxHashMap<Symbol, usize>,
}

impl Aliases {
    pub(super) fn choose(module: &Module) -> Self {
        let aliases = Self::choose_with(module, &FxHashSet::default());
        // A spelling that writes a distinct node in place would copy one that is also used elsewhere.
        let owned = |(&md, &record): (&Md, &Attr)| Some((MainDialect::owned_node(&module.ctx, md, record)?, md));
        let owners: Vec<(Md, Md)> = aliases.spellings.iter().filter_map(owned).collect();
        let is_shared = owners.len() > 1 || owners.iter().any(|owner| aliases.knows(owner.0));
        if is_shared { Self::choose_with(module, &owners.iter().map(|owner| owner.1).collect()) } else { aliases }
    }

    /// The listed nodes in `plain` get no typed spelling.
    fn choose_with(module: &Module, plain: &FxHashSet<Md>) -> Self {
        let mut chooser = Chooser {
            ctx: &module.ctx,
            aliases: Self { states: ItemMap::with_room_for(&module.ctx), ..Self::default() },
            roles: FxHashMap::default(),
            stack: Vec::new(),
            finished: Vec::new(),
            counters: FxHashMap::default(),
            counts: Vec::new(),
            kind_counters: vec![None; NodeKind::ALL.len()],
            struct_names: FxHashSet::default(),
        };
        for op in module.ops() {
            op.symbol().into_iter().for_each(|symbol| chooser.number_symbol(symbol));
            let listed = MainDialect::listed_nodes(op).iter().filter_map(|&item| module.ctx[item].as_node());
            for md in listed.filter(|md| !plain.contains(md)) {
                chooser.roles.insert(md, MainDialect::LISTED);
                chooser.aliases.states[Item::Node(md)].wanted_inline = true;
            }
        }
        roots(module).into_iter().flatten().for_each(|item| chooser.root(item));
        for item in std::mem::take(&mut chooser.finished) {
            chooser.decide(item);
        }
        chooser.aliases
    }

    pub(super) fn defined(&self) -> &[Item] {
        &self.defined
    }

    #[inline]
    pub(super) fn has(&self, item: Item) -> bool {
        self.states[item].prefix > 0
    }

    /// Writes the alias of `item`, if it has one.
    #[inline]
    pub(super) fn write(&self, item: Item, out: &mut Vec<u8>) -> bool {
        let State { prefix, number, .. } = self.states[item];
        let Some((text, length)) = (prefix as usize).checked_sub(1).map(|place| &self.prefixes[place]) else {
            return false;
        };
        copy_run(out, text.as_bytes(), 0..*length);
        if number > 0 {
            write_number(out, number);
        }
        true
    }

    /// Has `text` written for `item`.
    pub(super) fn set(&mut self, item: Item, text: String) {
        self.states[item].prefix = self.add_prefix(text);
    }

    pub(super) fn set_symbol_number(&mut self, symbol: Symbol, number: usize) {
        self.unnamed_symbols.insert(symbol, number);
    }

    /// Gives one more than the new prefix's place.
    fn add_prefix(&mut self, prefix: String) -> u32 {
        self.prefixes.push((format!("{prefix:SHORT_RUN$}"), prefix.len()));
        self.prefixes.len() as u32
    }

    /// Whether the walk met `md`. It has not, in a message.
    pub(super) fn knows(&self, md: Md) -> bool {
        self.states[Item::Node(md)].uses > 0
    }

    /// Whether `attr` is referred to more than once.
    pub(super) fn is_shared(&self, attr: Attr) -> bool {
        self.states[Item::Attr(attr)].uses > 1
    }

    pub(super) fn spelling(&self, md: Md) -> Option<Attr> {
        self.spellings.get(&md).copied()
    }

    pub(super) fn symbol_number(&self, symbol: Symbol) -> usize {
        self.unnamed_symbols.get(&symbol).copied().unwrap_or(0)
    }
}

/// What a slot of a small cache has lately been shown.
#[derive(Clone, Copy)]
enum Seen {
    Nothing,
    Once(Item),
    Twice(Item),
}

/// What the module and its ops name directly, in the order of the text. This is most of the walk, so
/// it runs in parallel, and leaves out most of the uses after an item's second, which say nothing new.
fn roots(module: &Module) -> Vec<Vec<Item>> {
    let gather = |ops: &[Op]| {
        let (mut items, mut recent) = (Vec::new(), [Seen::Nothing; 1024]);
        let mut visit = |item: Item| {
            let slot = &mut recent[item.slot().1.wrapping_mul(3).wrapping_add(item.slot().0) % 1024];
            *slot = match *slot {
                Seen::Twice(last) if last == item => return,
                Seen::Once(last) if last == item => Seen::Twice(item),
                _ => Seen::Once(item),
            };
            items.push(item);
        };
        ops.iter().for_each(|&op| walk::op_items(&module.body, op, &mut visit));
        items
    };
    let (mut own, ops) = (vec![Item::Attr(module.attrs)], module.ops().map(|op| op.id).collect::<Vec<_>>());
    walk::location_items(module.location, &mut |item| own.push(item));
    let runs = super::runs(&module.body, &ops);
    let gathered: Vec<_> = if runs.len() > 5 { runs.into_par_iter().map(gather).collect() } else { vec![gather(&ops)] };
    [own].into_iter().chain(gathered).collect()
}

struct Chooser<'a> {
    ctx: &'a Context,
    aliases: Aliases,
    roles: FxHashMap<Md, Role>,
    /// Items to enter, and with `true` to finish.
    stack: Vec<(Item, bool)>,
    finished: Vec<Item>,
    /// One more than the place of each prefix.
    counters: FxHashMap<&'a str, u32>,
    /// The same for the prefix of each kind of node, to spare most nodes the lookup.
    kind_counters: Vec<Option<u32>>,
    /// How many aliases have the prefix at each place.
    counts: Vec<u32>,
    struct_names: FxHashSet<String>,
}

impl<'a> Chooser<'a> {
    fn number_symbol(&mut self, symbol: Symbol) {
        if self.ctx[symbol].is_empty() {
            let next = self.aliases.unnamed_symbols.len();
            self.aliases.unnamed_symbols.entry(symbol).or_insert(next);
        }
    }

    /// An attribute that only wraps a type or a node is written as that type or node.
    #[inline]
    fn unwrapped(&self, item: Item) -> Item {
        match item {
            Item::Attr(attr) => match self.ctx[attr] {
                AttrKind::Type(ty) => Item::Type(ty),
                AttrKind::Node(md) => Item::Node(md),
                _ => item,
            },
            _ => item,
        }
    }

    #[inline]
    fn root(&mut self, item: Item) {
        if self.aliases.states[item].uses < 2 {
            self.new_root(item);
        }
    }

    /// An op's dictionary is always written in place, and its syntax takes some entries apart, so
    /// each use of it is a use of what is in it.
    fn new_root(&mut self, item: Item) {
        let ctx = self.ctx;
        let entries = match item {
            Item::Attr(attr) if matches!(ctx[attr], AttrKind::Dict(_)) => ctx.entries(attr).all(),
            _ => return self.search(item),
        };
        let state = &mut self.aliases.states[item];
        if state.uses == 0 {
            state.only_of_ops = true;
            self.finished.push(item);
        }
        state.uses += 1;
        for (key, value) in entries {
            match (MainDialect::written(key), &ctx[*value]) {
                (Written::AsDictionaries, AttrKind::Array(dicts)) => {
                    dicts.iter().for_each(|&dict| crate::recurse(|| self.root(Item::Attr(dict))));
                }
                (Written::AsSignature, AttrKind::Type(ty)) if matches!(ctx[*ty], TypeKind::Function { .. }) => {
                    ctx[*ty].children().for_each(|part| self.search(Item::Type(part)));
                }
                (Written::AsNumbers, AttrKind::Dense(_)) => {}
                _ => {
                    MainDialect::attached_nodes(ctx, key, *value, |md, role| _ = self.roles.entry(md).or_insert(role));
                    self.search(Item::Attr(*value));
                }
            }
        }
    }

    fn search(&mut self, root: Item) {
        self.stack.push((self.unwrapped(root), false));
        while let Some((item, finish)) = self.stack.pop() {
            let state = &mut self.aliases.states[item];
            if finish {
                self.finished.push(item);
            } else if state.uses > 0 {
                (state.uses, state.only_of_ops) = (2, false);
            } else {
                state.uses = 1;
                self.stack.push((item, true));
                let start = self.stack.len();
                self.enter(item);
                self.stack[start..].reverse();
            }
        }
    }

    #[inline]
    fn push(&mut self, child: Item) {
        let child = self.unwrapped(child);
        match &mut self.aliases.states[child] {
            State { uses: 0, .. } => self.stack.push((child, false)),
            state => (state.uses, state.only_of_ops) = (2, false),
        }
    }

    /// Pushes what the text of `item` refers to.
    fn enter(&mut self, item: Item) {
        let ctx = self.ctx;
        match item {
            Item::Node(md) if ctx[md].kind == NodeKind::Tuple => {
                let roles = &mut self.roles;
                let note = |roles: &mut FxHashMap<Md, Role>, md: Md, role: Role| *roles.entry(md).or_insert(role);
                let spelled = roles
                    .get(&md)
                    .copied()
                    .and_then(|role| MainDialect::spelling(ctx, md, role, &mut |md, role| _ = note(roles, md, role)));
                if let Some(record) = spelled {
                    self.aliases.spellings.insert(md, record);
                    return self.push_spelled(record);
                }
            }
            Item::Node(md) => {
                let lists = ctx[md]
                    .fields
                    .iter()
                    .zip(ctx[md].kind.info().fields)
                    .filter(|(_, info)| matches!(info.ty, FieldType::List));
                for list in
                    lists.filter_map(|(field, _)| field.as_node()).filter(|&list| ctx[list].kind == NodeKind::Tuple)
                {
                    self.aliases.states[Item::Node(list)].wanted_inline = true;
                }
            }
            Item::Attr(attr) => match &ctx[attr] {
                AttrKind::Symbol(symbol) | AttrKind::NestedSymbol { root: symbol, .. } => self.number_symbol(*symbol),
                AttrKind::Record(record) => {
                    for field in record.fields.iter().filter(|field| ctx[field.1].as_array().is_some()) {
                        self.aliases.states[Item::Attr(field.1)].wanted_inline = true;
                    }
                }
                AttrKind::Opaque(parts) => parts.iter().for_each(|&part| self.keep_apart(part)),
                _ => {}
            },
            Item::Type(_) => {}
        }
        item.for_each_child(ctx, |child| self.push(child));
    }

    /// A part of foreign text is written in place. Foreign text that it names keeps an alias, or it would be
    /// read back as one text, of another size.
    fn keep_apart(&mut self, part: Attr) {
        let ctx = self.ctx;
        self.aliases.states[Item::Attr(part)].wanted_inline = true;
        ctx[part].for_each_child(|named| {
            let named = self.unwrapped(Item::Attr(named));
            let is_foreign = match named {
                // So does a location, which is spelled in two ways, by where it stands.
                Item::Attr(attr) => matches!(ctx[attr], AttrKind::Opaque(_) | AttrKind::Location(_)),
                Item::Type(ty) => matches!(ctx[ty], TypeKind::Opaque(_)),
                Item::Node(_) => false,
            };
            if is_foreign {
                // Whatever is this deep gets an alias.
                self.aliases.states[named].depth = DEEP;
            }
        });
    }

    /// A spelling is written out for each node that has it, so each is a use of its leaves.
    fn push_spelled(&mut self, attr: Attr) {
        match &self.ctx[attr] {
            kind @ (AttrKind::Record(_) | AttrKind::Array(_)) => kind.for_each_child(|child| self.push_spelled(child)),
            _ => self.push(Item::Attr(attr)),
        }
    }

    /// Measures `item`, whose parts have been decided, and gives it an alias if it needs one.
    fn decide(&mut self, item: Item) {
        let (ctx, mut state) = (self.ctx, self.aliases.states[item]);
        if state.only_of_ops {
            return;
        }
        let prefix = if let Item::Node(md) = item {
            self.node_prefix(md, state)
        } else {
            item.for_each_child(ctx, |child| {
                let part = self.aliases.states[self.unwrapped(child)];
                let (size, depth) = if part.prefix > 0 { (1, 0) } else { (part.size.max(1), part.depth) };
                (state.size, state.depth) = (state.size.saturating_add(size), state.depth.max(depth.saturating_add(1)));
                state.needs_record |= part.needs_record;
            });
            let large = |state: &State| (state.uses > 1 && state.size > LARGE) || state.depth >= DEEP;
            match item {
                Item::Attr(attr) => self.attr_prefix(attr, &mut state, large),
                Item::Type(ty) => match ctx[ty] {
                    TypeKind::Struct { name: StructName::Named(name), .. } => {
                        return self.name_struct(item, &ctx[name]);
                    }
                    TypeKind::Struct { name: StructName::Numbered(_), .. } => Some("!type"),
                    _ => large(&state).then_some("!type"),
                },
                Item::Node(_) => None,
            }
            .map(|prefix| self.place_of(prefix))
        };
        if let Some(prefix) = prefix {
            self.counts.resize(self.counts.len().max(prefix as usize + 1), 0);
            (state.prefix, state.number) = (prefix, self.counts[prefix as usize]);
            self.counts[prefix as usize] += 1;
            self.aliases.defined.push(item);
        } else if state.uses > 1 && state.size > LARGE {
            item.for_each_child(ctx, |child| self.share(self.unwrapped(child)));
        }
        self.aliases.states[item] = state;
    }

    /// Decides `item` again, as a part of something shared that cannot have an alias.
    fn share(&mut self, item: Item) {
        let state = &mut self.aliases.states[item];
        if state.uses == 1 && state.prefix == 0 && state.size > LARGE {
            (state.uses, state.size) = (2, 0);
            crate::recurse(|| self.decide(item));
        }
    }

    fn place_of(&mut self, prefix: &'a str) -> u32 {
        *self.counters.entry(prefix).or_insert_with(|| {
            let separator = if prefix.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
            self.aliases.add_prefix([if prefix.starts_with('!') { "" } else { "#" }, prefix, separator].concat())
        })
    }

    fn node_prefix(&mut self, md: Md, state: State) -> Option<u32> {
        let (ctx, node) = (self.ctx, &self.ctx[md]);
        let inline = match node.kind {
            NodeKind::Expression => {
                node.fields.iter().all(|word| matches!(word, Field::Int(_)))
                    && (state.uses == 1 || node.fields.len() < 64)
            }
            // A spelling cannot stand for a list's elements.
            NodeKind::Tuple => node.fields.is_empty() || (state.wanted_inline && state.uses == 1),
            _ => false,
        };
        let spelled = if node.kind == NodeKind::Tuple {
            self.aliases.spelling(md).and_then(|record| ctx[record].as_record())
        } else {
            None
        };
        (node.distinct || !inline).then(|| match (spelled, self.kind_counters[node.kind as usize]) {
            (Some(record), _) => self.place_of(last_part(&record.name)),
            (None, Some(place)) => place,
            (None, None) => {
                let place = self.place_of(last_part(node.kind.info().name));
                *self.kind_counters[node.kind as usize].insert(place)
            }
        })
    }

    fn attr_prefix(&self, attr: Attr, state: &mut State, large: impl Fn(&State) -> bool) -> Option<&'a str> {
        let kind = &self.ctx[attr];
        let bytes = kind.as_bytes().map(<[u8]>::len).or(kind.as_dense().map(|dense| dense.data.len())).unwrap_or(0);
        state.size = state.size.saturating_add((bytes / 8).try_into().unwrap_or(u8::MAX));
        state.needs_record = match kind {
            AttrKind::Keyword(_) | AttrKind::Int { ty: None, .. } => true,
            AttrKind::Record(record) => record.name.is_empty() || record.brackets == Brackets::Round,
            _ => state.needs_record && kind.as_array().is_some(),
        };
        match kind {
            _ if state.needs_record || state.wanted_inline => None,
            AttrKind::Record(record) => {
                MainDialect::has_alias(&record.name).unwrap_or_else(|| large(state)).then(|| last_part(&record.name))
            }
            AttrKind::Location(_) => (state.uses > 1 || large(state)).then_some("loc"),
            AttrKind::Array(_) => large(state).then_some("array"),
            AttrKind::String(_) => None,
            _ => large(state).then_some("attr"),
        }
    }

    fn name_struct(&mut self, item: Item, name: &[u8]) {
        let letters =
            name.iter().take(48).map(|&byte| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' });
        let needs_start =
            !name.first().is_some_and(|&first| chars::BARE_START.contains(first)) || name.starts_with(b"type");
        let mut alias: String = (if needs_start { "!_" } else { "!" }).chars().chain(letters).collect();
        if self.struct_names.contains(&alias) {
            alias = format!("{alias}${}", self.struct_names.len());
        }
        self.struct_names.insert(alias.clone());
        self.aliases.states[item].prefix = self.aliases.add_prefix(alias);
        self.aliases.defined.push(item);
    }
}

/// `di_file` of `llvm.di_file`.
fn last_part(name: &str) -> &str {
    name.rsplit('.').next().filter(|part| part.starts_with(|first: char| first.is_ascii_alphabetic())).unwrap_or("attr")
}
