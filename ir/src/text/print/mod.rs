//! Writing a whole module: aliases are chosen first, so that all else can be written in parallel.

mod aliases;
mod attr;
mod body;
mod display;
mod excerpt;
mod metadata;
mod op;
mod tokens;
mod types;
mod use_order;

use std::io::{self, Write};

pub use body::BodyPrinter;
pub(crate) use excerpt::{Excerpts, LocalLabels};
pub use tokens::Printer;

use self::aliases::Aliases;
use self::body::Names;
use crate::builtin::SYM_NAME;
use crate::support::pool::{self, Pool};
use crate::verify::PARALLEL_OPS;
use crate::walk::Item;
use crate::{Attr, Body, Context, Diagnostic, Module, Op, Type};

/// How to write text.
#[derive(Clone, Copy, Debug, Default)]
pub struct PrintOptions {
    /// Whether to write every op in the generic form.
    pub generic: bool,
}

/// About how many ops or aliases one thread writes at a time.
const CHUNK: usize = 1024;
/// Room for the text of most chunks.
const CHUNK_BYTES: usize = 192 * CHUNK;

/// A run of the text that can be written apart from the rest.
enum Chunk<'a> {
    Aliases(&'a [Item]),
    Header,
    Ops(&'a [Op]),
    Footer,
}

/// Writes a module. An op that its custom syntax cannot say, as an invalid one may be, gets the
/// generic form.
pub fn print(module: &Module, options: PrintOptions, out: &mut (dyn Write + Send)) -> io::Result<()> {
    print_with(module, &Aliases::choose(module), options, out)
}

/// [Verifies](Module::verify) a module and then writes it, in less time than the two take apart.
pub fn verify_and_print(
    module: &Module,
    options: PrintOptions,
    out: &mut (dyn Write + Send),
) -> Result<io::Result<()>, Diagnostic> {
    let (choose, verify) = (|| Aliases::choose(module), || module.verify());
    let (aliases, verdict) =
        if module.size() < PARALLEL_OPS { (choose(), verify()) } else { rayon::join(choose, verify) };
    verdict.map(|()| print_with(module, &aliases, options, out))
}

fn print_with(module: &Module, aliases: &Aliases, options: PrintOptions, out: &mut dyn Write) -> io::Result<()> {
    let names = Names::new(&module.ctx, &module.body, 0);
    let ops: Vec<Op> = module.ops().map(|op| op.id).collect();
    let mut chunks: Vec<Chunk<'_>> =
        aliases.defined().chunks(CHUNK).map(Chunk::Aliases).chain([Chunk::Header]).collect();
    chunks.extend(runs(&module.body, &ops).into_iter().map(Chunk::Ops).chain([Chunk::Footer]));

    let printers = Pool::new(|| Printer::new(&module.ctx, aliases, options));
    let render = |chunk: &Chunk<'_>| {
        printers.with(|printer| {
            printer.trim();
            printer.out.reserve(CHUNK_BYTES);
            match *chunk {
                Chunk::Aliases(items) => items.iter().for_each(|&item| printer.alias_definition(item)),
                Chunk::Header => printer.module_header(module),
                Chunk::Ops(ops) => {
                    let mut printer = BodyPrinter::new(printer, &module.body, &names, 1);
                    ops.iter().for_each(|&op| printer.op(op));
                }
                Chunk::Footer => {
                    BodyPrinter::new(printer, &module.body, &names, 0).use_orders();
                    printer.module_footer(module);
                }
            }
            std::mem::take(&mut printer.out)
        })
    };
    if chunks.len() <= 8 {
        return chunks.iter().try_for_each(|chunk| out.write_all(&render(chunk)));
    }
    pool::stream(&chunks, render, |text| out.write_all(&text))
}

/// The top-level `ops` in runs of about a [`CHUNK`].
fn runs<'a>(body: &Body, ops: &'a [Op]) -> Vec<&'a [Op]> {
    let mut size = 0;
    let is_last = |&op: &Op| {
        size += 4 + body.inner(op).map_or(0, Body::op_count);
        let is_full = size >= CHUNK;
        if is_full {
            size = 0;
        }
        is_full
    };
    ops.split_inclusive(is_last).collect()
}

impl Printer<'_> {
    fn module_header(&mut self, module: &Module) {
        if self.options.generic {
            return self.str(if module.ops().next().is_some() {
                "\"builtin.module\"() ({\n"
            } else {
                "\"builtin.module\"() ({\n^bb0:\n"
            });
        }
        self.str("module");
        let name = module.attrs().bytes(SYM_NAME);
        if let Some(name) = name {
            self.str(" ");
            self.at_name(name);
        }
        let mut others = module.attrs().all().iter().filter(|entry| name.is_none() || entry.0 != SYM_NAME).peekable();
        if others.peek().is_some() {
            self.str(" attributes ");
            self.entries(others);
        }
        self.str(" {\n");
    }

    fn module_footer(&mut self, module: &Module) {
        self.str("}");
        if self.options.generic {
            self.str(") ");
            self.dict(module.attrs);
            self.str(" : () -> ()");
        }
        self.optional_location(module.location);
        self.str("\n");
    }
}

impl Module {
    /// The module's text; see [`print()`].
    pub fn to_text(&self) -> String {
        let mut text = Vec::new();
        // Writing to memory does not fail.
        print(self, PrintOptions::default(), &mut text).ok();
        String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl Context {
    /// A type's text, for messages. A long one is cut short.
    pub fn show_type(&self, ty: Type) -> String {
        self.show(|printer| printer.ty(ty))
    }

    /// An attribute's text, for messages. A long one is cut short, and nodes are not spelled out.
    pub fn show_attr(&self, attr: Attr) -> String {
        self.show(|printer| printer.attr(attr))
    }

    fn show(&self, write: impl FnOnce(&mut Printer<'_>)) -> String {
        const BUDGET: usize = 300;
        let aliases = Aliases::default();
        let mut printer = Printer { budget: BUDGET, ..Printer::new(self, &aliases, PrintOptions::default()) };
        write(&mut printer);
        let shown = String::from_utf8_lossy(&printer.out[..printer.out.len().min(BUDGET)]);
        shown.into_owned() + if printer.out.len() > BUDGET { "..." } else { "" }
    }
}
