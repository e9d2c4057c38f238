//! `trace IN OUT [HOOK]`: makes every function call `int HOOK(const char *name)` as it is entered.
//! The default hook is `puts`.

use llbridge::prelude::*;

// The library leaves the allocator to the program. This one makes LLVM's own work faster too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn trace(module: &mut Module, hook: &str) -> llbridge::Result<()> {
    let hook = module.declare_function(hook, module.ctx.function_type(Type::I32, &[Type::PTR], false))?;
    let traced = module.functions().filter(|it| !it.is_declaration() && !it.has_attribute("naked"));
    let traced: Vec<Symbol> = traced.map(|it| it.symbol).filter(|&symbol| symbol != hook.symbol).collect();
    for symbol in traced {
        let name = module.ctx[symbol].to_vec();
        let name = module.add_c_string(name);
        if let Some(mut function) = module.function_mut(symbol) {
            let name = function.address(name);
            function.at_entry().call(hook, &[name]);
            // A function that touched no memory does now.
            function.header().remove("memory_effects");
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let (input, output) = args.next().zip(args.next()).ok_or("usage: trace IN OUT [HOOK]")?;
    let mut translator = llbridge::Translator::default();
    translator.skip_teardown = true;
    let mut module = translator.read(input)?;
    trace(&mut module, &args.next().unwrap_or("puts".into()).to_string_lossy())?;
    translator.write(&module, output)?;
    std::mem::forget(module);
    Ok(())
}
