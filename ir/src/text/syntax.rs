//! The notation for an op's custom syntax.

/// A part of an op's syntax that is written in Rust.
#[derive(Debug)]
pub struct CustomSyntax;

/// One element of an op's syntax.
#[derive(Debug)]
pub enum Piece {}
