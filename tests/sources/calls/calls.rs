//! Calls through trait objects, their drop glue, boxed closures and function pointers.

use std::hint::black_box;

trait Shape {
    fn area(&self) -> u64;

    fn name(&self) -> String {
        "shape".into()
    }
}

struct Square(u64);
struct Polygon(Vec<u64>);

impl Shape for Square {
    fn area(&self) -> u64 {
        self.0 * self.0
    }
}

impl Shape for Polygon {
    fn area(&self) -> u64 {
        self.0.iter().sum()
    }
}

// Optimised, these two are the same code, and LLVM may keep only one.
fn same_number(number: usize) -> usize {
    black_box(number)
}

fn same_pointer(pointer: *const u8) -> *const u8 {
    black_box(pointer)
}

fn main() {
    let shapes: Vec<Box<dyn Shape>> = vec![Box::new(Square(5)), Box::new(Polygon(vec![1, 2]))];
    let total: u64 = black_box(shapes).into_iter().map(|shape| shape.area() + shape.name().len() as u64).sum();
    let once: Box<dyn FnOnce(u64) -> u64> = Box::new(move |more| total + more);
    black_box(black_box(once)(1));
    black_box(same_number as fn(usize) -> usize)(1);
    black_box(same_pointer as fn(*const u8) -> *const u8)(std::ptr::null());
}
