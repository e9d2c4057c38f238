//! A plug-in for the end-to-end tests, whose passes misbehave or tell where they run.

use llbridge_plugin::llbridge;
use llbridge_plugin::prelude::*;

llbridge_plugin::plugin!(First => Start, Second => Last, Third => Last, Fourth => Lto, Act => Lto);

macro_rules! announcing {
    ($($pass:ident $name:literal),*) => {$(
        #[derive(Default)]
        struct $pass;

        impl Pass for $pass {
            const NAME: &str = $name;
            const SUMMARY: &str = "Print this pass's name";

            fn run(&self, _: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
                cx.print(concat!($name, "\n"));
                Ok(())
            }
        }
    )*};
}

announcing!(First "first", Second "second", Third "third", Fourth "fourth");

/// Does what its one option says.
#[derive(Default)]
struct Act {
    action: String,
    value: String,
}

impl Pass for Act {
    const NAME: &str = "act";
    const SUMMARY: &str = "Do what the option says";

    fn set_option(&mut self, key: &str, value: &str) -> Result<(), String> {
        (self.action, self.value) = (key.to_owned(), value.to_owned());
        Ok(())
    }

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        match self.action.as_str() {
            "" => Ok(()),
            "llvm" => Ok(llbridge::run_llvm_passes(module, &self.value)?),
            "inline" => {
                let callee = module.ctx.find_symbol(&self.value);
                Ok(llbridge::inline_calls(module, |_, call| call.target() == callee)?)
            }
            "count-threads" => {
                cx.for_each_function(module, |_, _| Ok(()))?;
                let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().count();
                cx.print(format_args!("threads: {threads}\n"));
                Ok(())
            }
            action => cx.for_each_function(module, |function, cx| at_load(action, function, cx)),
        }
    }
}

fn at_load(action: &str, function: &mut FunctionMut<'_>, cx: &PassContext) -> Result<(), Diagnostic> {
    let Some(load) = function.ops().find(|&op| function.op(op).kind() == LlvmOp::Load) else { return Ok(()) };
    match action {
        "fail" => return Err(function.op(load).error("is unwelcome")),
        "warn" => cx.warn(function.op(load).error("is suspect")),
        "remark" => {
            cx.passed("kept", function.op(load)).arg("size", 4).arg("kind", "plain");
            cx.missed("left", function.op(load));
        }
        // Our verifier finds this fault.
        "misplace" => _ = function.before(load).unreachable(),
        // Only LLVM's verifier finds this one: `!nonnull` on an integer.
        "break" => {
            let (address, empty) = (function.op(load).operands()[0], function.ctx.tuple([]));
            function.before(load).with("md.nonnull", empty).load(address, Type::I32);
        }
        _ => panic!("no action called {action}"),
    }
    Ok(())
}
