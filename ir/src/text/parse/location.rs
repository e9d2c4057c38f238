//! Reading locations: MLIR's, and in a marked module `loc(#scope:line:column)`.

use smallvec::SmallVec;

use super::{ParseError, Parser, Result};
use crate::walk::Item;
use crate::{Attr, AttrKind, DebugLoc, Location, Md, MlirLocation};

/// The places in `last_nodes`.
const SCOPE: usize = 0;
const CALL: usize = 1;

/// LLVM has three bits for it.
const MAX_ATOM_RANK: u8 = 7;

impl Parser<'_> {
    /// Reads `loc(...)` if that is next.
    #[inline]
    pub fn optional_location(&mut self) -> Result<Location> {
        if !self.eat_token("loc") {
            return Ok(Location::Unknown);
        }
        self.expect(b'(')?;
        let start = self.at;
        let location = match if self.peek() == b'#' { self.eat_alias_or_node(SCOPE)? } else { None } {
            Some(Item::Node(scope)) if self.peek() == b':' => Location::Debug(self.debug_location(scope)?),
            Some(Item::Node(md)) => Location::Node(md),
            Some(item) => self.op_location(self.only_location(item, start)?, start)?,
            None => self.location().and_then(|attr| self.op_location(attr, start))?,
        };
        self.expect(b')').map(|()| location)
    }

    /// Most locations have the same scope and call as the one before.
    #[inline(always)]
    fn eat_alias_or_node(&mut self, place: usize) -> Result<Option<Item>> {
        match self.last_nodes[place] {
            Some((text, md)) if self.rest().starts_with(text) => {
                self.advance_to(self.at + text.len() - 1);
                Ok(Some(Item::Node(md)))
            }
            _ => self.eat_other_alias_or_node(place),
        }
    }

    fn eat_other_alias_or_node(&mut self, place: usize) -> Result<Option<Item>> {
        let start = self.at;
        match self.eat_alias()? {
            Some(Item::Node(md)) => {
                self.last_nodes[place] = self.text.get(start..=self.end).map(|text| (text, md));
                Ok(Some(Item::Node(md)))
            }
            None if self.file.marked && self.rest().starts_with(b"#llvm.") => {
                self.inline_node().map(|md| Some(Item::Node(md)))
            }
            found => Ok(found),
        }
    }

    /// Reads what follows the scope in `#scope:line:column at #call atom group:rank implicit`.
    #[inline]
    fn debug_location(&mut self, scope: Md) -> Result<DebugLoc> {
        self.expect(b':')?;
        let line = self.unsigned()?;
        self.expect(b':')?;
        let mut location = DebugLoc::new(scope, line, self.unsigned()?);
        if self.eat_token("at") {
            let (start, call) = (self.at, if self.peek() == b'#' { self.eat_alias_or_node(CALL)? } else { None });
            let call = match call {
                Some(Item::Node(md)) => Some(md),
                _ => {
                    self.at = start;
                    self.operand()?.as_node()
                }
            };
            location.inlined_at =
                call.map_or_else(|| self.error("expected a '#llvm.di_location'"), |md| Ok(Some(md)))?;
        }
        if self.eat_token("atom") {
            location.atom_group = self.unsigned()?;
            self.expect(b':')?;
            let start = self.at;
            location.atom_rank = self.unsigned()?;
            if location.atom_rank > MAX_ATOM_RANK {
                return Err(ParseError::new(start, "integer value too large"));
            }
        }
        location.implicit = self.eat_token("implicit");
        Ok(location)
    }

    #[inline]
    fn op_location(&self, attr: Attr, start: usize) -> Result<Location> {
        if !self.file.marked {
            return Ok(Location::Mlir(attr));
        }
        match (self.ctx[attr].as_location(), self.scoped(attr)) {
            (Some(MlirLocation::Unknown), _) => Ok(Location::Unknown),
            (_, Some(location)) => Ok(Location::Debug(location)),
            (Some(&MlirLocation::Fused { metadata: Some(scope), .. }), _) if self.ctx[scope].as_node().is_some() => {
                Err(ParseError::new(start, "a location in a scope needs a line, and a column of at most 65535"))
            }
            _ => Ok(Location::Mlir(attr)),
        }
    }

    /// What MLIR's spelling of a debug location means where scopes are nodes: `fused<#scope>["file":1:2]`,
    /// or a `callsite` of those.
    fn scoped(&self, mut attr: Attr) -> Option<DebugLoc> {
        let ctx = self.ctx;
        let frame = |attr: Attr| {
            let MlirLocation::Fused { metadata, children } = ctx[attr].as_location()? else { return None };
            let (_, line, column) =
                Location::Mlir(*children.first()?).file_line_column(ctx).unwrap_or((ctx.str(""), 0, 0));
            Some(DebugLoc::new(ctx[(*metadata)?].as_node()?, line, column.try_into().ok()?))
        };
        let mut callees = Vec::new();
        while let Some(&MlirLocation::CallSite { callee, caller }) = ctx[attr].as_location() {
            callees.push(frame(callee)?);
            attr = caller;
        }
        let inline =
            |caller: DebugLoc, callee: DebugLoc| DebugLoc { inlined_at: Some(ctx.node(caller.to_node())), ..callee };
        Some(callees.into_iter().rev().fold(frame(attr)?, inline))
    }

    /// Reads `loc(...)` as an attribute. In a marked module a debug location is its node.
    pub(super) fn location_attr(&mut self) -> Result<Attr> {
        Ok(match self.optional_location()? {
            Location::Unknown => self.ctx.location(MlirLocation::Unknown),
            Location::Debug(location) => self.ctx.node_attr(self.ctx.node(location.to_node())),
            Location::Node(md) => self.ctx.node_attr(md),
            Location::Mlir(attr) => attr,
        })
    }

    fn only_location(&self, item: Item, start: usize) -> Result<Attr> {
        match item {
            Item::Attr(attr) if matches!(self.ctx[attr], AttrKind::Location(_) | AttrKind::Opaque(_)) => Ok(attr),
            _ => Err(ParseError::new(start, "expected location instance")),
        }
    }

    /// Reads what is inside `loc(...)`.
    fn location(&mut self) -> Result<Attr> {
        let start = self.at;
        if self.peek() == b'#' {
            let item = self.eat_alias()?.map_or_else(|| self.opaque().map(Item::Attr), Ok)?;
            return self.only_location(item, start);
        }
        let location = self.nested(|parser| match parser.word() {
            b"unknown" => Ok(MlirLocation::Unknown),
            b"callsite" => {
                parser.expect(b'(')?;
                let callee = parser.location()?;
                parser.expect_token("at")?;
                let caller = parser.location()?;
                parser.expect(b')').map(|()| MlirLocation::CallSite { callee, caller })
            }
            b"fused" => {
                let (mut metadata, mut children) = (None, SmallVec::<[Attr; 4]>::new());
                if parser.eat(b'<') {
                    metadata = Some(parser.attr()?);
                    parser.expect(b'>')?;
                }
                parser.expect(b'[')?;
                parser.list(b']', |parser| parser.location().map(|child| children.push(child)))?;
                Ok(MlirLocation::Fused { metadata, children: children[..].into() })
            }
            [] if parser.peek() == b'"' => parser.named_location(),
            _ => Err(ParseError::new(start, "expected location instance")),
        })?;
        Ok(self.ctx.location(location))
    }

    fn named_location(&mut self) -> Result<MlirLocation> {
        let name = self.ctx.str(self.string()?);
        if self.eat(b'(') {
            let child = self.location()?;
            return self.expect(b')').map(|()| MlirLocation::Name { name, child: Some(child) });
        }
        if !self.eat(b':') {
            return Ok(MlirLocation::Name { name, child: None });
        }
        let line = self.unsigned()?;
        let (column, mut end) = (if self.eat(b':') { self.unsigned()? } else { 0 }, None);
        if self.eat_token("to") {
            let end_line = if self.peek() == b':' { line } else { self.unsigned()? };
            self.expect(b':')?;
            end = Some((end_line, self.unsigned()?));
        }
        Ok(MlirLocation::File { file: name, line, column, end })
    }
}
