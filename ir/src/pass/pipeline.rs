//! Passes by name, and the text of pipelines and options, as MLIR writes them.

use std::fmt::Display;
use std::str::FromStr;

use super::manager::Step;
use super::{Pass, PassManager};
use crate::{Diagnostic, Invalid};

const MODULE: &str = "builtin.module";
const FUNCTION: &str = "llvm.func";
const ANY: &str = "any";

/// A pass that a pipeline can name.
#[derive(Clone, Copy)]
pub struct PassInfo {
    /// Its [`Pass::NAME`].
    pub name: &'static str,
    /// Its [`Pass::SUMMARY`].
    pub summary: &'static str,
    nests: bool,
    make: fn(&str) -> Result<Step, String>,
}

/// The passes that pipelines can name. The default has the stock ones.
#[derive(Clone)]
pub struct PassRegistry(Vec<PassInfo>);

impl PassRegistry {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    /// Adds a pass, in place of any other of its name.
    #[must_use]
    pub fn with<P: Pass + Default>(mut self) -> Self {
        let make = |options: &str| {
            let mut pass = P::default();
            for option in split(options, char::is_whitespace)? {
                let (key, value) = option.split_once('=').unwrap_or((option, "true"));
                pass.set_option(key, unquote(value))?;
            }
            Ok(Step::new(pass))
        };
        self.0.retain(|info| info.name != P::NAME);
        self.0.push(PassInfo { name: P::NAME, summary: P::SUMMARY, nests: P::NESTS, make });
        self
    }

    /// Every pass.
    pub fn passes(&self) -> &[PassInfo] {
        &self.0
    }

    fn make(&self, name: &str, options: &str, nested: bool) -> Result<Step, String> {
        let Some(info) = self.0.iter().find(|info| info.name == name) else {
            let known: Vec<_> = self.0.iter().map(|info| info.name).collect();
            return Err(format!("'{name}' does not refer to a registered pass; there are {}", known.join(", ")));
        };
        if nested && !info.nests {
            return Err(format!("'{name}' works on a whole module, so it cannot stand in '{FUNCTION}(...)'"));
        }
        let mut step = (info.make)(options).map_err(|why| format!("in the options of '{name}': {why}"))?;
        step.nested = nested;
        Ok(step)
    }

    /// The steps of a list of `name`, `name{options}` and `llvm.func(list)`.
    fn parse_list(&self, list: &str, nested: bool, steps: &mut Vec<Step>) -> Result<(), String> {
        for item in split(list, |c| c == ',')? {
            match enclosed(item) {
                (FUNCTION | ANY, Some(('(', inner))) if !nested => self.parse_list(inner, true, steps)?,
                (name, Some(('(', _))) => {
                    return Err(format!("passes cannot be nested on '{name}' here, only once and on '{FUNCTION}'"));
                }
                (name, options) => steps.push(self.make(name, options.map_or("", |options| options.1), nested)?),
            }
        }
        Ok(())
    }
}

impl PassManager {
    /// Adds the pass called `name`, with `options` such as `cut-off=990000 options=disable_licm=true`.
    pub fn add_named(&mut self, registry: &PassRegistry, name: &str, options: &str) -> Result<&mut Self, Diagnostic> {
        self.steps.push(registry.make(name, options, false).map_err(Diagnostic::error)?);
        Ok(self)
    }

    /// Adds the passes of a pipeline such as `builtin.module(llvm.func(a{key=value}, b), c)`.
    pub fn add_pipeline(&mut self, registry: &PassRegistry, pipeline: &str) -> Result<&mut Self, Diagnostic> {
        let mut steps = Vec::new();
        let parsed = split(pipeline, |c| c == ',').and_then(|items| match items.first().map(|item| enclosed(item)) {
            Some((MODULE | ANY, Some(('(', list)))) if items.len() == 1 => registry.parse_list(list, false, &mut steps),
            _ => Err(format!("expected the passes to be wrapped in '{MODULE}(...)'")),
        });
        parsed.map_err(|why| Diagnostic::error(format!("invalid pass pipeline: {why}")))?;
        self.steps.extend(steps);
        Ok(self)
    }
}

/// Reads the value of an option, for [`Pass::set_option`].
pub fn parse_option<T: FromStr<Err: Display>>(key: &str, value: &str) -> Result<T, Invalid> {
    Ok(value.parse().map_err(|why| format!("'{value}' is no value for '{key}': {why}"))?)
}

const PAIRS: [(char, char); 4] = [('(', ')'), ('{', '}'), ('"', '"'), ('\'', '\'')];

/// The parts of `text` between separators that are outside brackets and quotes, without empty ones.
fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Result<Vec<&str>, String> {
    let (mut awaited, mut stray) = (Vec::new(), None);
    let parts = text.split(|c| {
        match (awaited.last(), PAIRS.iter().find(|pair| pair.0 == c)) {
            (Some(&end), _) if end == c => drop(awaited.pop()),
            (Some('"' | '\''), _) => {}
            (_, Some(pair)) => awaited.push(pair.1),
            _ if c == ')' || c == '}' => stray = stray.or(Some(c)),
            _ => return awaited.is_empty() && is_separator(c),
        }
        false
    });
    let parts = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
    match (stray, awaited.pop()) {
        (Some(c), _) => Err(format!("unexpected `{c}`")),
        (_, Some(c)) => Err(format!("missing `{c}`")),
        _ => Ok(parts),
    }
}

/// `name(inside)` or `name{inside}` as its name, its opening bracket and its inside.
fn enclosed(item: &str) -> (&str, Option<(char, &str)>) {
    let parts = item.find(['(', '{']).and_then(|at| Some((item[..at].trim(), strip_pair(&item[at..])?)));
    parts.map_or((item, None), |(name, inside)| (name, Some(inside)))
}

fn strip_pair(text: &str) -> Option<(char, &str)> {
    PAIRS.iter().find_map(|&(open, close)| Some((open, text.strip_prefix(open)?.strip_suffix(close)?)))
}

fn unquote(value: &str) -> &str {
    strip_pair(value).filter(|pair| pair.0 != '(').map_or(value, |pair| pair.1)
}
