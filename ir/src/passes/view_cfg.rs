//! `view-cfg`: a function's blocks and loops for Graphviz, shaded by how often they ran.

use std::fmt::{self, Write};

use crate::analysis::{BlockCounts, Loop, Loops};
use crate::llvm::{Call, Function, LlvmOp};
use crate::pass::{Pass, PassContext, no_such_option, parse_option};
use crate::{Block, Diagnostic, Location, Module, OpRef, SecondaryMap, Traits, demangle};

/// Graphviz gives up on very long strings, and nobody reads one.
const MOST_CHARACTERS: usize = 100;

/// Prints a Graphviz graph for each function that has a body.
#[derive(Clone, Debug)]
pub struct ViewCfg {
    /// The only function to draw, by its symbol or its [demangled name](Module::functions_named).
    pub function: Option<String>,
    /// How many ops of each block to list.
    pub ops: usize,
}

impl Default for ViewCfg {
    fn default() -> Self {
        Self { function: None, ops: 8 }
    }
}

impl Pass for ViewCfg {
    const NAME: &str = "view-cfg";
    const SUMMARY: &str = "Draw blocks and loops for Graphviz, on stderr [options: function=NAME ops=N]";
    const REWRITES: bool = false;
    const NESTS: bool = true;

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "function" | "func" => self.function = Some(value.into()),
            "ops" => self.ops = parse_option(key, value)?,
            _ => return Err(no_such_option(key)),
        }
        Ok(())
    }

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        let Some(name) = &self.function else {
            return cx.for_each_function(module, |function, cx| {
                cx.print(Graph::new(function.as_function(), self.ops));
                Ok(())
            });
        };
        let mut functions = module.functions_named(name);
        functions.retain(|function| !function.is_declaration());
        if functions.is_empty() {
            return Err(Diagnostic::error(format!("there is no function '@{name}' with a body to draw")));
        }
        functions.into_iter().for_each(|function| cx.print(Graph::new(function, self.ops)));
        Ok(())
    }
}

struct Graph<'a> {
    function: Function<'a>,
    ops: usize,
    loops: Loops,
    counts: BlockCounts,
    /// Each block's place in the text.
    numbers: SecondaryMap<Block, usize>,
    greatest: u64,
}

impl<'a> Graph<'a> {
    fn new(function: Function<'a>, ops: usize) -> Self {
        let (counts, mut numbers) = (BlockCounts::of(function), SecondaryMap::new());
        function.blocks().enumerate().for_each(|(number, block)| numbers[block] = number);
        let greatest = function.blocks().filter_map(|block| counts.count(block)).max().unwrap_or(0);
        Self { function, ops, loops: function.loops(), counts, numbers, greatest }
    }

    /// A count on a logarithmic scale from 0 to 1.
    fn heat(&self, count: f64) -> f64 {
        count.ln_1p() / (self.greatest.max(1) as f64).ln_1p()
    }

    fn place(&self, location: Location) -> impl fmt::Display {
        let ctx = self.function.ctx;
        fmt::from_fn(move |f| match location.file_line_column(ctx) {
            Some((file, line, _)) => write!(f, "  {}:{line}", Text(ctx.lossy(file).rsplit('/').next().unwrap_or(""))),
            None => Ok(()),
        })
    }

    fn block(&self, f: &mut fmt::Formatter<'_>, block: Block) -> fmt::Result {
        let (function, number) = (self.function, self.numbers[block]);
        match function.body()[block].name {
            Some(name) => write!(f, "  b{number} [label=\"^{}", Text(&function.ctx.lossy(name)))?,
            None => write!(f, "  b{number} [label=\"^bb{number}")?,
        }
        write!(f, "{}\\l", self.place(function.block_location(block)))?;
        let count = self.counts.count(block);
        if let Some(count) = count {
            write!(f, "count {count}\\l")?;
        }
        let is_instruction =
            |op: &OpRef<'_>| !op.kind().spec.traits.intersects(Traits::CONSTANT | Traits::DEBUG_RECORD);
        let mut ops = function.ops_in(block).filter(is_instruction);
        for op in ops.by_ref().take(self.ops) {
            write!(f, "  {}", Text(op.name().trim_start_matches("llvm.")))?;
            if let Some(callee) = Call::of(op).and_then(Call::target) {
                let name = demangle(&op.ctx[callee]).unwrap_or_else(|| op.ctx.symbol_name(callee).into());
                write!(f, " @{}", Text(&name))?;
            }
            f.write_str("\\l")?;
        }
        if let more @ 1.. = ops.count() {
            write!(f, "  ({more} {})\\l", if self.ops == 0 { "ops" } else { "more" })?;
        }
        // From white through yellow to a red on which black is still readable.
        let heat = self.heat(count.unwrap_or(0) as f64);
        let [green, blue] = [255.0 - 135.0 * heat * heat, 255.0 - 165.0 * heat].map(|level| level as u8);
        writeln!(f, "\", fillcolor=\"#ff{green:02x}{blue:02x}\"]")
    }

    fn open_loop(&self, f: &mut fmt::Formatter<'_>, the_loop: &Loop) -> fmt::Result {
        let (number, place) = (self.numbers[the_loop.header()], self.place(self.function.loop_location(the_loop)));
        write!(f, "  subgraph cluster_{number} {{ label=\"loop{place}")?;
        let options = self.function.loop_options(the_loop);
        if !options.is_empty() {
            write!(f, "\\l{options}")?;
        }
        writeln!(f, "\\l\"; labeljust=l; fontsize=10; style=\"rounded,dashed\"; color=gray40")
    }

    fn edges(&self, f: &mut fmt::Formatter<'_>, from: Block) -> fmt::Result {
        let Some(op) = self.function.body().last_op(from).map(|op| self.function.op(op)) else { return Ok(()) };
        for (index, target) in op.targets().iter().enumerate() {
            let label = match (op.cast(), index) {
                (Some(LlvmOp::CondBr), _) => ["T ", "F "][index.min(1)],
                (Some(LlvmOp::Switch), 0) => "default ",
                (Some(LlvmOp::Invoke), 1) => "unwind ",
                _ => "",
            };
            write!(f, "  b{} -> b{} [label=\" {label}", self.numbers[from], self.numbers[target.block])?;
            let count = self.counts.count(from).map(|count| count as f64 * self.counts.probability(from, index));
            match count {
                Some(count) => write!(f, "{count:.0}\", penwidth={:.1}", 1.0 + 2.0 * self.heat(count))?,
                None => f.write_char('"')?,
            }
            let closed = self.loops.innermost(target.block).filter(|it| it.header() == target.block);
            writeln!(
                f,
                "{}]",
                if closed.is_some_and(|it| self.loops.contains(it, from)) { ", color=royalblue" } else { "" }
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (symbol, name) = (Text(&self.function.name()), Text(&self.function.demangled_name()));
        writeln!(f, "digraph \"{symbol}\" {{\n  label=\"@{name}\"; labelloc=t; fontname=monospace")?;
        writeln!(f, "  node [shape=box, style=filled, fontname=monospace, fontsize=10]")?;
        writeln!(f, "  edge [fontname=monospace, fontsize=9]")?;
        for block in self.function.blocks().filter(|&block| self.loops.innermost(block).is_none()) {
            self.block(f, block)?;
        }
        // A loop's blocks start with its header, and those of each inner loop stand together.
        let mut open: Vec<&Loop> = Vec::new();
        for &block in self.loops.iter().filter(|it| it.depth() == 1).flat_map(Loop::blocks) {
            while open.pop_if(|it| !self.loops.contains(it, block)).is_some() {
                writeln!(f, "  }}")?;
            }
            if let Some(the_loop) = self.loops.innermost(block).filter(|it| it.header() == block) {
                self.open_loop(f, the_loop)?;
                open.push(the_loop);
            }
            self.block(f, block)?;
        }
        f.write_str(&"  }\n".repeat(open.len()))?;
        self.function.blocks().try_for_each(|block| self.edges(f, block))?;
        writeln!(f, "}}")
    }
}

/// Text from the module, inside a quoted label, where it must mean nothing to Graphviz.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars();
        for character in characters.by_ref().take(MOST_CHARACTERS) {
            match character {
                '"' | '\\' => write!(f, "\\{character}"),
                '&' => f.write_str("&amp;"),
                _ if character.is_control() => write!(f, "\\\\{:02X}", u32::from(character)),
                _ => f.write_char(character),
            }?;
        }
        f.write_str(if characters.next().is_some() { "..." } else { "" })
    }
}
