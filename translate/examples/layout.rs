//! `layout MODULE [NAME]`: prints each struct's fields, offsets and padding, from debug info.

use std::io::{self, Write};

use llbridge::Module;

fn print_layouts(module: &Module, wanted: &str, out: &mut impl Write) -> io::Result<()> {
    for ty in module.debug_types() {
        // The variants of a Rust enum overlap. Each is a struct of its own, with the tag as a gap.
        let (Some(keyword), Some(size), None) = (ty.record_keyword(), ty.size_in_bits(), ty.variant_part()) else {
            continue;
        };
        if !ty.to_string().contains(wanted) {
            continue;
        }
        let place = ty.position().map(|place| format!("  // {place}")).unwrap_or_default();
        writeln!(out, "{keyword} {ty}, size {}{place}", bytes(size))?;
        let mut members: Vec<_> = ty.members().filter_map(|member| Some((member.offset_in_bits()?, member))).collect();
        members.sort_by_key(|&(offset, _)| offset);
        let mut end = 0;
        for (offset, member) in members {
            padding(out, end, offset)?;
            let (bits, name) = (member.size_in_bits().unwrap_or(0), member.name());
            let name = name.unwrap_or(if member.is_base_class() { "(base)" } else { "(unnamed)" }.into());
            let ty = member.ty().map(|ty| ty.to_string()).unwrap_or_default();
            writeln!(out, "{:>8} {:>7}  {name}: {ty}", bytes(offset), bytes(bits))?;
            end = end.max(offset.saturating_add(bits));
        }
        padding(out, end, size)?;
    }
    out.flush()
}

fn padding(out: &mut impl Write, from: u64, to: u64) -> io::Result<()> {
    if from < to { writeln!(out, "{:>8} {:>7}  (padding)", bytes(from), bytes(to - from)) } else { Ok(()) }
}

/// Bytes, and after a colon any bits that are left over.
fn bytes(bits: u64) -> String {
    if bits.is_multiple_of(8) { (bits / 8).to_string() } else { format!("{}:{}", bits / 8, bits % 8) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let module = llbridge::read(args.next().ok_or("usage: layout MODULE [NAME]")?)?;
    let wanted = args.next().unwrap_or_default();
    Ok(print_layouts(&module, &wanted.to_string_lossy(), &mut io::BufWriter::new(io::stdout()))?)
}
