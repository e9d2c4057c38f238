//! The figures as Markdown tables and an SVG chart.

use std::fs;

use llbridge_tests::in_checkout;

use crate::{Cost, JOBS, Row};

const CHART: &str = "docs/performance.svg";

/// Smaller modules measure start-up rather than translation.
const LARGE_KILOBYTES: u64 = 100;

impl Row {
    fn speed_up(&self) -> Option<f64> {
        Some(self.mlir?.seconds / self.ours.seconds)
    }
}

/// Prints the tables, and replaces the page's figures and its chart.
pub fn record(rows: &[Row], method: &str) {
    let (summary, details) = (summary(rows), details(rows));
    llbridge_bench::record(
        "figures",
        &format!("{method}\n\n{summary}\n![Speed-up over MLIR](performance.svg)\n\n{details}"),
    );
    fs::write(in_checkout(CHART), chart(rows)).unwrap();
}

fn times(ratio: Option<f64>, digits: usize) -> String {
    ratio.map_or("–".into(), |ratio| format!("{ratio:.digits$}×"))
}

fn summary(rows: &[Row]) -> String {
    let mut table = format!(
        "Geometric means over the modules above {LARGE_KILOBYTES} kB:\n\n\
         | Job | Speed-up over MLIR | Memory against MLIR | Time against LLVM alone |\n|---|--:|--:|--:|\n"
    );
    for (job, _) in JOBS {
        let mean = |ratio: fn(&Row) -> Option<f64>| {
            let large = rows.iter().filter(|row| row.job == job && row.kilobytes > LARGE_KILOBYTES);
            let logs: Vec<f64> = large.filter_map(ratio).map(f64::ln).collect();
            (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
        };
        let speed = times(mean(Row::speed_up), 1);
        let memory = times(mean(|row| Some(row.ours.megabytes / row.mlir?.megabytes)), 2);
        let llvm = times(mean(|row| Some(row.ours.seconds / row.llvm?.seconds)), 2);
        table += &format!("| {job} | {speed} | {memory} | {llvm} |\n");
    }
    table
}

fn details(rows: &[Row]) -> String {
    let cell = |cost: Cost| format!("{:.1} ms, {:.0} MiB", cost.seconds * 1000.0, cost.megabytes);
    let line = |row: &Row| {
        let Row { module, kilobytes, job, .. } = row;
        let (ours, mlir, llvm) =
            (cell(row.ours), row.mlir.map_or("fails".into(), cell), row.llvm.map_or("–".into(), cell));
        format!("| {module} | {kilobytes} kB | {job} | {ours} | {mlir} | {llvm} | {} |\n", times(row.speed_up(), 1))
    };
    "| Module | Bitcode | Job | llbridge | MLIR | LLVM alone | Speed-up |\n|---|--:|---|--:|--:|--:|--:|\n".to_owned()
        + &rows.iter().map(line).collect::<String>()
}

/// A panel for each job, with a bar for each module, all on one scale.
fn chart(rows: &[Row]) -> String {
    const LABELS: usize = 110;
    const PANEL: usize = 200;
    const LONGEST_BAR: f64 = 145.0;
    const TOP: usize = 66;
    const LINE: usize = 24;
    let scale = LONGEST_BAR / rows.iter().filter_map(Row::speed_up).fold(1.0, f64::max);
    let bottom = TOP + LINE * rows.len() / JOBS.len();
    let (width, height) = (LABELS + PANEL * JOBS.len(), bottom + 12);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='{width}' height='{height}' fill='white'/>\n\
         <text x='12' y='24' font-size='15'>Times faster than MLIR 22's tools (the line is their speed)</text>\n"
    );
    for (line, module) in rows.chunks(JOBS.len()).enumerate() {
        let y = TOP + LINE * line;
        svg += &format!("<text x='12' y='{}'>{}</text>\n", y + 16, module[0].module);
        for (panel, row) in module.iter().enumerate() {
            let (x, length) = (LABELS + PANEL * panel, row.speed_up().unwrap_or(0.0) * scale);
            let label = row.speed_up().map_or("MLIR fails".into(), |ratio| times(Some(ratio), 1));
            svg += &format!("<rect x='{x}' y='{}' width='{length:.1}' height='16' fill='#3b7dd8'/>", y + 4);
            svg += &format!("<text x='{:.1}' y='{}'>{label}</text>\n", x as f64 + length.max(scale) + 5.0, y + 16);
        }
    }
    for (panel, (job, _)) in JOBS.iter().enumerate() {
        let x = LABELS + PANEL * panel;
        svg += &format!("<text x='{x}' y='{}' font-weight='bold'>{job}</text>", TOP - 8);
        svg += &format!("<path d='M{:.1} {TOP}V{bottom}' stroke='black'/>\n", x as f64 + scale);
    }
    svg + "</svg>\n"
}
