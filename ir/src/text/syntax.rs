//! The notation for an op's custom syntax, from which the op is both parsed and printed.
//!
//! A syntax is a list of these, with spaces between them:
//!
//! | element | stands for |
//! |---|---|
//! | `%name`, `%*` | an operand or a run of them; all operands |
//! | `:name`, `:*` | their types |
//! | `:result`, `:results` | the type of the result; of the results |
//! | `:signature` | `(operand types) -> result types` |
//! | `$name` | an attribute, in the short form for its [`AttrType`](crate::AttrType) |
//! | `$"name` | an enumerated attribute in quotes |
//! | `word?name` | `word`, if the unit attribute `name` is present |
//! | `^`, `^*` | the next successor, with what it is passed; all that remain |
//! | `attrs`, `attributes` | the other attributes as `{...}`; the same after that keyword |
//! | `region` | the op's region, if it has one |
//! | `@` | the row's [`CustomSyntax`] |
//! | `{ ... }` | a group that is there if its first attribute, operand or successor is |
//! | anything else | itself |
//!
//! `~` before an element leaves out the space. A group or flag for an attribute that the op's row
//! lacks is left out, so that similar ops can share a syntax.

use super::{BodyParser, BodyPrinter, OpState, ParseError};
use crate::{Arity, AttrInfo, OpInfo, OpRef, Spec};

/// A part of an op's syntax that is written in Rust.
#[derive(Debug)]
pub struct CustomSyntax {
    /// Reads the part into the op that is being built.
    pub parse: fn(&mut BodyParser<'_, '_>, &mut OpState) -> Result<(), ParseError>,
    /// Writes the part. `None` means that it cannot say this op, which then gets the generic form.
    pub print: fn(&mut BodyPrinter<'_, '_>, OpRef<'_>) -> Option<()>,
    /// The attributes that it writes, which `attrs` then leaves out.
    pub attrs: &'static [&'static str],
}

impl Spec {
    /// Sets what `@` stands for in the syntax.
    pub const fn custom(self, custom: &'static CustomSyntax) -> Self {
        Self { custom: Some(custom), ..self }
    }
}

/// Some of an op's operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operands {
    One(usize),
    From(usize),
}

#[derive(Debug)]
pub(super) enum Element {
    Literal(&'static str),
    Operands(Operands),
    OperandTypes(Operands),
    ResultTypes,
    Signature,
    Attr { info: &'static AttrInfo, quoted: bool },
    Flag { word: &'static str, name: &'static str },
    Successor,
    Successors,
    Dict { keyword: bool },
    Region,
    Custom(&'static CustomSyntax),
    Group(Box<[Piece]>),
}

/// One element of an op's syntax.
#[derive(Debug)]
pub struct Piece {
    pub(super) element: Element,
    /// Whether it follows what is before it without a space.
    pub(super) glued: bool,
    /// The attribute without which it is left out, if it is a flag or a group that has one.
    pub(super) switch: Option<&'static str>,
}

impl Piece {
    fn new(element: Element, glued: bool) -> Self {
        let switch = match &element {
            Element::Flag { name, .. } => Some(*name),
            Element::Group(group) => decider(group).and_then(Element::key),
            _ => None,
        };
        Self { element, glued, switch }
    }
}

impl Element {
    /// The attribute that it writes, if it writes just one.
    pub(super) fn key(&self) -> Option<&'static str> {
        match *self {
            Self::Attr { info: &AttrInfo { name, .. }, .. } | Self::Flag { name, .. } => Some(name),
            _ => None,
        }
    }
}

/// A group's first attribute, operand or successor, which decides whether it is there.
#[inline]
pub(super) fn decider(group: &[Piece]) -> Option<&Element> {
    use Element::{Attr, Flag, Operands, Successor, Successors};
    let mut elements = group.iter().map(|piece| &piece.element);
    elements.find(|element| matches!(element, Attr { .. } | Flag { .. } | Operands(_) | Successor | Successors))
}

/// An op's custom syntax, ready for use.
#[derive(Debug)]
pub struct Syntax {
    pub(super) pieces: Box<[Piece]>,
    /// The attributes that some piece may write.
    pub(super) keys: Vec<&'static str>,
}

fn keys(pieces: &[Piece]) -> Vec<&'static str> {
    let of_piece = |piece: &Piece| match piece.element {
        Element::Custom(custom) => custom.attrs.to_vec(),
        Element::Group(ref group) => keys(group),
        ref other => other.key().into_iter().collect(),
    };
    pieces.iter().flat_map(of_piece).collect()
}

impl OpInfo {
    /// The op's custom syntax, if it has one; an error if its row gets the notation wrong.
    #[inline]
    pub(super) fn syntax(&self) -> Option<Result<&Syntax, &str>> {
        let notation = self.spec.syntax?;
        let compile = || -> Result<Syntax, String> {
            let pieces = self.compile(&mut notation.split_whitespace(), false)?.unwrap_or_default();
            Ok(Syntax { keys: keys(&pieces), pieces })
        };
        let compiled: &Result<Syntax, String> = self.syntax.get_or_init(|| Box::new(compile())).downcast_ref()?;
        Some(compiled.as_ref().map_err(String::as_str))
    }

    /// Reads to the end of a group or of the syntax; `None` for a group that this op has no use for.
    fn compile(
        &self,
        words: &mut dyn Iterator<Item = &'static str>,
        in_group: bool,
    ) -> Result<Option<Box<[Piece]>>, String> {
        let (mut pieces, mut glued, mut usable) = (Vec::new(), false, true);
        while let Some(word) = words.next() {
            glued |= word.starts_with('~') || matches!(word, "," | ")" | "]" | ">");
            let word = word.trim_start_matches('~');
            let element = match (word.split_at_checked(1).unwrap_or_default(), word) {
                (_, "") => continue,
                (_, "}") if in_group => break,
                (_, "{") => self.compile(words, true)?.map(Element::Group),
                (_, "attrs" | "attributes") => Some(Element::Dict { keyword: word == "attributes" }),
                (_, "region") => Some(Element::Region),
                (_, "^") => Some(Element::Successor),
                (_, "^*") => Some(Element::Successors),
                (_, "@") => Some(Element::Custom(
                    self.spec
                        .custom
                        .and_then(|custom| custom.downcast_ref())
                        .ok_or("its syntax has '@', but its row no custom part")?,
                )),
                (_, ":result" | ":results") => Some(Element::ResultTypes),
                (_, ":signature") => Some(Element::Signature),
                (("%", name), _) => Some(Element::Operands(self.operands_called(name)?)),
                ((":", name), _) if !name.is_empty() => Some(Element::OperandTypes(self.operands_called(name)?)),
                (("$", name), _) => {
                    let info = self.attr(name.trim_start_matches('"'));
                    usable &= info.is_some();
                    if !usable && !in_group {
                        return Err(format!("its syntax has '{word}', but its row no such attribute"));
                    }
                    info.map(|info| Element::Attr { info, quoted: name.starts_with('"') })
                }
                _ => match word.split_once('?') {
                    Some((word, name)) => self.attr(name).map(|_| Element::Flag { word, name }),
                    None => Some(Element::Literal(word)),
                },
            };
            pieces.extend(element.map(|element| Piece::new(element, glued)));
            glued = false;
        }
        Ok(usable.then(|| pieces.into()))
    }

    fn operands_called(&self, name: &str) -> Result<Operands, String> {
        match self.operands.iter().position(|operand| operand.name == name) {
            Some(index) if self.operands[index].arity == Arity::Many => Ok(Operands::From(index)),
            Some(index) => Ok(Operands::One(index)),
            None if name == "*" => Ok(Operands::From(0)),
            None => Err(format!("its syntax has the operand '{name}', but its row does not")),
        }
    }
}

impl Operands {
    #[inline]
    pub(super) fn of<T>(self, all: &[T]) -> Option<&[T]> {
        match self {
            Self::One(index) => all.get(index..=index),
            Self::From(index) => all.get(index..),
        }
    }
}

#[test]
fn every_row_has_a_valid_syntax() {
    for kind in crate::Dialects::default().ops() {
        assert!(kind.syntax().is_none_or(|syntax| syntax.is_ok()), "{kind:?}: {:?}", kind.syntax());
    }
}
