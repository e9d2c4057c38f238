//! Enums with payloads, trait objects, iterators, a map and unwinding.

use std::collections::BTreeMap;
use std::hint::black_box;

enum Shape {
    Square(u8),
    Rectangle { width: u64, height: u16 },
}

trait Area {
    fn area(&self) -> u64;
}

impl Area for Shape {
    fn area(&self) -> u64 {
        match *self {
            Self::Square(side) => u64::from(side).pow(2),
            Self::Rectangle { width, height } => width * u64::from(height),
        }
    }
}

#[inline(never)]
fn collatz(start: u64) -> usize {
    std::iter::successors(Some(start), |&n| (n > 1).then(|| if n % 2 == 0 { n / 2 } else { 3 * n + 1 })).count() - 1
}

fn main() {
    let shapes: Vec<Box<dyn Area>> = vec![Box::new(Shape::Square(5)), Box::new(Shape::Rectangle { width: 2, height: 3 })];
    let area: u64 = black_box(&shapes).iter().map(|shape| shape.area()).sum();
    let mut words = BTreeMap::new();
    for n in 1..3000 {
        *words.entry(collatz(n) % 3).or_insert(0) += 1;
    }
    let caught = std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(1))).is_err();
    println!("area {area} words {} steps {} caught {caught}", words.len(), collatz(black_box(27)));
}
