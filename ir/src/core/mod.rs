//! The data: context, types, attributes, the metadata graph, locations, bodies, modules and the tables
//! of dialects. It knows no op or attribute key of LLVM's.

pub(crate) mod attr;
pub(crate) mod attr_value;
pub(crate) mod body;
pub mod builtin;
pub(crate) mod context;
pub(crate) mod dense;
pub(crate) mod dialect;
mod dialect_macro;
pub(crate) mod entries;
pub(crate) mod enums;
pub(crate) mod key;
pub(crate) mod location;
pub mod metadata;
pub(crate) mod module;
pub(crate) mod scope;
pub(crate) mod snapshot;
pub(crate) mod types;
pub mod walk;

/// Stands for the dialect that every module is written in. An engine that needs something of it
/// which no row can say declares a trait of hooks, and that dialect implements it for this type.
pub(crate) struct MainDialect;
