//! Reading a whole file: aliases first, then the top level, then the functions in parallel.
//!
//! A large file is first read on guesses that hold for printed text: an alias starts a line and refers
//! forward only to nodes, and a function ends at the first `}` that is indented as it is. Each guess is
//! checked, and after any error the file is read again without them, so they change neither results nor
//! messages.

mod aliases;
mod attr;
mod body;
mod brackets;
mod cursor;
mod dense;
mod location;
mod metadata;
mod op;
mod resources;
mod strays;
mod types;
mod unread;
mod use_order;

use std::sync::{Arc, OnceLock};

pub use body::{BodyParser, Parameter};
pub use cursor::{ParseError, Parser};
pub use op::OpState;
pub use strays::find_stray_text;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use self::aliases::Aliases;
use self::body::Deferred;
use super::PARALLEL_BYTES;
use crate::support::pool::Pool;
use crate::{Attr, Body, BuiltinOp, Context, Diagnostic, Dialects, Location, Md, Module, Node, Source, Symbol, Traits};
use crate::{FORMAT_KEY, FORMAT_VERSION, Type, limits};

type Result<T> = std::result::Result<T, ParseError>;

/// How to read text.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    /// The ops that are known.
    pub dialects: Dialects,
    /// Whether ops, types and attributes of other dialects are accepted, ops in the generic form.
    pub allow_unregistered: bool,
}

/// What all parsers of one file share.
struct File<'a> {
    text: &'a [u8],
    ctx: &'a Context,
    options: &'a ParseOptions,
    marked: bool,
    guessing: bool,
    aliases: Aliases<'a>,
    unnamed_symbols: Mutex<FxHashMap<u64, Symbol>>,
    resources: OnceLock<resources::Resources>,
    /// The bytes that short texts have asked for so far; see [`limits::EXPANDED_BYTES`].
    expanded: Mutex<u64>,
    /// Nodes whose ids were handed out before their fields were known.
    nodes: Mutex<Vec<Vec<(Md, Node)>>>,
}

impl<'a> File<'a> {
    fn new(text: &'a [u8], ctx: &'a Context, options: &'a ParseOptions, aliases: Aliases<'a>) -> Self {
        let (unnamed_symbols, resources, expanded, nodes) = Default::default();
        Self {
            text,
            ctx,
            options,
            marked: false,
            guessing: false,
            aliases,
            unnamed_symbols,
            resources,
            expanded,
            nodes,
        }
    }
}

/// The real and imaginary parts, of type `part`, in the text `dense<...>` of complex numbers,
/// as the data of a [`Dense`](crate::Dense).
pub(crate) fn complex_parts(ctx: &Context, text: &[u8], part: Type) -> Option<Vec<u8>> {
    let (options, aliases) = (ParseOptions::default(), Aliases::default());
    Parser::new(&File::new(text, ctx, &options, aliases)).complex_parts(part).ok()
}

/// Reads a module. It is not [verified](Module::verify).
///
/// ```
/// use llbridge_ir::{Source, text};
///
/// let source = Source::new("example.mlir", "llvm.func @f() { llvm.return }");
/// let module = text::parse(source, &text::ParseOptions::default())?;
/// assert_eq!(module.ops().count(), 1);
/// # Ok::<(), llbridge_ir::Diagnostic>(())
/// ```
pub fn parse(source: Source, options: &ParseOptions) -> std::result::Result<Module, Diagnostic> {
    let text = source.text();
    limits::TEXT_BYTES.check(text.len() as u64).map_err(|message| Diagnostic::error(message).in_file(source.name()))?;
    let read = |marked: bool| {
        let guessed = (text.len() > PARALLEL_BYTES).then(|| read_file(text, options, marked, true).ok()).flatten();
        guessed.map_or_else(|| read_file(text, options, marked, false), Ok)
    };
    let checked = find_mark(text).and_then(|marked| {
        let module = read(marked)?;
        if module.is_marked() == marked { Ok(module) } else { read(!marked) }
    });
    let mut module = checked.map_err(|error| {
        let (offset, message) = find_stray_text(text, "//").unwrap_or_else(|| *brackets::explain(text, error).0);
        Diagnostic::error(message).at(source.position(offset))
    })?;
    if module.attrs().has(FORMAT_KEY) && !matches!(module.attrs().u64(FORMAT_KEY), Some(1..=FORMAT_VERSION)) {
        let message = format!("'{FORMAT_KEY}' must be from 1 to {FORMAT_VERSION}");
        return Err(Diagnostic::error(message).in_file(source.name()));
    }
    module.ctx.source = Some(Arc::new(source));
    Ok(module)
}

/// Whether the text seems to set `llbridge.format`. Aliases depend on that, and come before it.
fn find_mark(text: &[u8]) -> Result<bool> {
    let mut line_start = 0;
    let mut searched = 0;
    for at in memchr::memmem::find_iter(text, FORMAT_KEY) {
        line_start = memchr::memrchr(b'\n', &text[searched..at]).map_or(line_start, |newline| searched + newline + 1);
        searched = at;
        let rest = &text[at + FORMAT_KEY.len()..];
        let Some(value) = rest.strip_prefix(b"\"").unwrap_or(rest).trim_ascii_start().strip_prefix(b"=") else {
            continue;
        };
        let before = text[line_start..at].trim_ascii();
        if before.starts_with(b"//") {
            continue;
        }
        let digits: String = value
            .trim_ascii_start()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .map(|&byte| char::from(byte))
            .collect();
        if before.starts_with(b"module") && digits.parse().is_ok_and(|version: u64| version > FORMAT_VERSION) {
            let message =
                format!("this is format {digits}, from a newer llbridge; this one reads up to format {FORMAT_VERSION}");
            return Err(ParseError::new(at, message));
        }
        return Ok(true);
    }
    Ok(false)
}

fn read_file(text: &[u8], options: &ParseOptions, marked: bool, guessing: bool) -> Result<Module> {
    let mut ctx = Context::default();
    let aliases = Aliases::index(text, &mut ctx, marked, guessing)?;
    let file = File { marked, guessing, ..File::new(text, &ctx, options, aliases) };
    file.read_plain_aliases()?;
    let body = if guessing { file.read_in_parallel() } else { file.read_in_order() }?;
    check_marked_module_is_alone(&ctx, &body)?;
    for (md, node) in file.nodes.into_inner().into_iter().flatten() {
        ctx[md] = node;
    }

    Ok(unwrap_module(ctx, body))
}

impl File<'_> {
    fn read_in_order(&self) -> Result<Body> {
        let mut parser = Parser::new(self);
        self.alias_runs().try_for_each(|run| parser.read_node_aliases(run))?;
        BodyParser::new(&mut parser, 0).file(None)
    }

    /// Reads the top level, while other threads read the nodes and each function that it skips.
    fn read_in_parallel(&self) -> Result<Body> {
        let (parsers, bodies, failure) =
            (Pool::new(|| Parser::new(self)), Mutex::new(FxHashMap::default()), OnceLock::new());
        let attempt = |read: &dyn Fn(&mut Parser<'_>) -> Result<()>| {
            if failure.get().is_none()
                && let Err(error) = parsers.with(read)
            {
                failure.get_or_init(|| error);
            }
        };
        let (attempt, read) = (&attempt, &bodies);
        let mut body = rayon::scope(|scope| {
            for run in self.alias_runs() {
                scope.spawn(move |_| attempt(&|parser| parser.read_node_aliases(run)));
            }
            let defer = |body: Deferred| {
                scope.spawn(move |_| {
                    attempt(&|parser| body.read(parser).map(|inner| _ = read.lock().insert(body.owner, inner)))
                });
            };
            parsers.with(|parser| BodyParser::new(parser, 0).file(Some(&defer)))
        })?;
        attach(&mut body, &mut bodies.into_inner());
        failure.into_inner().map_or(Ok(body), Err)
    }
}

/// Gives ops the bodies that were read apart from them.
fn attach(body: &mut Body, bodies: &mut FxHashMap<u32, Option<Box<Body>>>) {
    for op in body.ops().collect::<Vec<_>>() {
        if let Some(inner) = bodies.remove(&body[op].source) {
            body.replace_inner(op, inner);
        } else if body[op].kind.has(Traits::SYMBOL_TABLE)
            && let Some(inner) = body.inner_mut(op)
        {
            crate::recurse(|| attach(inner, bodies));
        }
    }
}

/// An op beside a marked module would make that a part of an implied one, which has no mark.
fn check_marked_module_is_alone(ctx: &Context, body: &Body) -> Result<()> {
    let ops = || body.ops().map(|op| body.op(ctx, op));
    let Some(module) = ops().find(|op| op.kind() == BuiltinOp::Module && op.attrs().has(FORMAT_KEY)) else {
        return Ok(());
    };
    let Some(other) = ops().find(|op| op.id != module.id) else { return Ok(()) };
    let message = if other.kind() == BuiltinOp::Module {
        "a file holds one module, and this is another".into()
    } else {
        format!("'{}' is outside the module; move it inside the module's braces", other.kind().name)
    };
    Err(ParseError::new(body[other.id].source as usize - 1, message))
}

/// A file is one `module`, or else the ops of one that is implied.
fn unwrap_module(ctx: Context, mut body: Body) -> Module {
    let only = body.entry().and_then(|block| body.first_op(block).filter(|&op| Some(op) == body.last_op(block)));
    if let Some(op) = only
        .filter(|&op| body[op].kind == BuiltinOp::Module && body.used_values(op).count() + body.results(op).len() == 0)
        && let Some(inner) = body.replace_inner(op, None)
    {
        return Module { ctx, body: *inner, attrs: body[op].attrs, location: body[op].location };
    }
    Module { ctx, body, attrs: Attr::EMPTY_DICT, location: Location::Unknown }
}
