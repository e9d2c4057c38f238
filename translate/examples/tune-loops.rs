//! `tune-loops IN OUT`: has the vectoriser interleave the loops that the profile shows hot.

fn tune(module: &mut llbridge::Module) -> Result<(), Box<dyn std::error::Error>> {
    let summary = module.profile_summary().ok_or("the module was compiled without a profile")?;
    for mut function in module.functions_mut() {
        for it in function.loops() {
            if let Some(count) = function.count(it.header()).filter(|&count| summary.is_hot(count)) {
                function.edit_loop_options(&it, |options| options.interleave_count(Some(4)))?;
                let place = function.as_function().loop_location(&it).position(function.ctx);
                let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
                println!("{}: tuned a loop{place} that ran {count} times", function.name());
            }
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let (input, output) = args.next().zip(args.next()).ok_or("usage: tune-loops IN OUT")?;
    let mut module = llbridge::read(input)?;
    tune(&mut module)?;
    Ok(llbridge::write(&module, output)?)
}
