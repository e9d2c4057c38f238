//! The section `{-# ... #-}` at the end of a file, which holds the data of `dense_resource<...>`.

use rustc_hash::FxHashMap;

use super::cursor::show;
use super::{ParseError, Parser, Result};

const OPEN: &str = "{-#";
const CLOSE: &str = "#-}";

/// The offset of the string of each `name: "..."` among the dialects' resources.
pub(super) type Resources = FxHashMap<Vec<u8>, usize>;

impl Parser<'_> {
    /// The offset of the string of the resource called `name`.
    pub(super) fn resource(&mut self, name: &[u8]) -> Result<Option<usize>> {
        let file = self.file;
        if file.resources.get().is_none()
            && let Some(start) = memchr::memmem::rfind(self.text, OPEN.as_bytes())
        {
            let resources = self.elsewhere(start, Self::resources)?;
            file.resources.get_or_init(|| resources);
        }
        Ok(file.resources.get().and_then(|resources| resources.get(name)).copied())
    }

    /// Reads the section, which is next.
    pub(super) fn resources(&mut self) -> Result<Resources> {
        let mut found = Resources::default();
        self.expect_token(OPEN)?;
        while !self.eat_token(CLOSE) {
            if self.sees("dialect_resources") {
                self.resource_entry(&mut |name, offset| found.insert(name.to_vec(), offset).is_none())?;
            } else if self.sees("external_resources") {
                // These are the settings of MLIR's tools, and no part of the module.
                self.resource_entry(&mut |_, _| true)?;
            } else {
                return self.error(format!("expected '{CLOSE}', 'dialect_resources' or 'external_resources'"));
            }
            self.eat(b',');
        }
        Ok(found)
    }

    /// Reads `name: value`, whose value is a string, a word, or more entries in braces. `add` is given each name
    /// with the offset of its value, and says whether the name is new.
    fn resource_entry(&mut self, add: &mut dyn FnMut(&[u8], usize) -> bool) -> Result<()> {
        let (start, name) = (self.at, self.word_or_string()?);
        self.expect(b':')?;
        if self.eat(b'{') {
            return self.nested(|parser| parser.list(b'}', |parser| parser.resource_entry(add)));
        }
        if !add(&name, self.at) {
            return Err(ParseError::new(start, format!("redefinition of resource '{}'", show(&name))));
        }
        self.word_or_string().map(drop)
    }
}
