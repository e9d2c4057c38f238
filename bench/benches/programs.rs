//! Times the call graph and the linking of PostgreSQL's modules beside LLVM's tools, at three sizes, and records the
//! figures in `docs/performance.md`. `RUNS` sets how many runs each time is the best of.

#[path = "compare/cost.rs"]
mod cost;

use llbridge_tests::Scratch;

use self::cost::{Cost, Steps, best_costs};

/// Lists the modules. Installing the package would start a server, so if it is missing it is only unpacked.
const LIST_MODULES: &str = "folder=/usr/lib/postgresql/15/lib/bitcode/postgres
    if [ ! -d $folder ]; then
      { apt-get download postgresql-15 && dpkg-deb -x postgresql-15_*.deb .; } >download.log 2>&1 ||
        { cat download.log; exit 1; }
      folder=.$folder
    fi
    find $folder -name '*.bc' | sort";

/// A job's name, and its commands for llbridge and for LLVM. `FILES` stands for the modules.
const JOBS: [(&str, [&[&str]; 2]); 2] = [
    ("call graph", [&["calls direct FILES"], &[LLVM_LINK, "opt -passes=print-callgraph -disable-output linked.bc"]]),
    ("link", [&["llbridge opt --link FILES -o ours.bc"], &[LLVM_LINK]]),
];
const LLVM_LINK: &str = "llvm-link FILES -o linked.bc";

fn steps(commands: &[&str], files: &[&str]) -> Steps {
    let expand = |word| if word == "FILES" { files.to_vec() } else { vec![word] };
    commands.iter().map(|command| command.split(' ').flat_map(expand).map(String::from).collect()).collect()
}

fn main() {
    llbridge_tests::build_example("calls");
    let scratch = Scratch::new();
    let list = scratch.run(LIST_MODULES);
    let files: Vec<&str> = list.lines().collect();
    let cell = |cost: Cost| format!("{:.2} s, {:.0} MiB", cost.seconds, cost.megabytes);
    let mut table =
        String::from("| Job | Modules | Bitcode | llbridge | LLVM | Speed-up |\n|---|--:|--:|--:|--:|--:|\n");
    for (job, sides) in JOBS {
        for files in [4, 2, 1].map(|share| &files[..files.len() / share]) {
            eprintln!("timing the {job} of {} modules", files.len());
            let bytes: u64 = files.iter().map(|file| scratch.path(file).metadata().unwrap().len()).sum();
            let costs = best_costs(&scratch, &sides.map(|commands| steps(commands, files)), cost::runs());
            let [ours, llvm] = costs.map(|cost| cost.expect("both sides run"));
            let (count, megabytes, speed_up) = (files.len(), bytes as f64 / 1e6, llvm.seconds / ours.seconds);
            let (ours, llvm) = (cell(ours), cell(llvm));
            table += &format!("| {job} | {count} | {megabytes:.1} MB | {ours} | {llvm} | {speed_up:.1}× |\n");
        }
    }
    llbridge_bench::record("programs", &table);
}
