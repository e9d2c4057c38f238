//! End-to-end tests of llbridge.
