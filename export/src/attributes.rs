//! LLVM's attributes, from the spellings that [`llbridge_ir::llvm::attribute`] describes.

use llbridge_ir::llvm::{MemoryEffects, attribute};
use llbridge_ir::{self as ir, Attr, AttrKind, OpRef};
use llbridge_llvm_shim::{self as llvm, AttributeClass, AttributeData, AttributeList, AttributeSet};
use rustc_hash::FxHashMap;

use crate::constants::Bounds;
use crate::{Exporter, Result, expect, number};

/// The keys of the attributes of a function, call or variable itself.
const OWN_KEYS: [&str; 4] = ["passthrough", "target_specific_attrs", MemoryEffects::KEY, "vscale_range"];

/// Whether [`Exporter::attribute_list`] deals with `key`.
pub(crate) fn handles(key: &str) -> bool {
    OWN_KEYS.contains(&key) || matches!(key, "arg_attrs" | "res_attrs")
}

#[derive(Default)]
pub(crate) struct Cache<'m> {
    /// By the values of [`OWN_KEYS`].
    own: FxHashMap<[Option<Attr>; 4], AttributeSet<'m>>,
    /// By dictionary.
    parameters: FxHashMap<Attr, AttributeSet<'m>>,
}

/// An attribute, and the bounds that it will borrow.
type Pending<'m> = (AttributeData<'m, 'm>, Bounds);

fn integer<'m>(name: &'m [u8], integer: u64) -> Pending<'m> {
    (
        AttributeData { name: name.into(), class: AttributeClass::Integer, integer, ..AttributeData::default() },
        Bounds::default(),
    )
}

impl<'m> Exporter<'m> {
    /// The attributes of a function, call or variable.
    pub(crate) fn attribute_list(&mut self, op: OpRef<'m>) -> Result<AttributeList<'m>> {
        let attrs = op.attrs();
        let own = self.own_attributes(OWN_KEYS.map(|key| attrs.get(key)))?;
        let result = match attrs.array("res_attrs") {
            None | Some([]) => AttributeSet::default(),
            Some(&[only]) => self.parameter_attributes(op, only)?,
            Some(_) => return expect("res_attrs", None),
        };
        let arguments = attrs.array("arg_attrs").unwrap_or(&[]).iter().map(|&dict| self.parameter_attributes(op, dict));
        let arguments = arguments.collect::<Result<smallvec::SmallVec<[_; 8]>>>()?;
        Ok(self.target.attribute_list(own, result, &arguments))
    }

    fn own_attributes(&mut self, values: [Option<Attr>; 4]) -> Result<AttributeSet<'m>> {
        if let Some(&known) = self.attributes.own.get(&values) {
            return Ok(known);
        }
        let (ctx, [passthrough, target_specific, memory, vscale]) = (self.ctx, values);
        let mut all = Vec::new();
        for list in [passthrough, target_specific].into_iter().flatten() {
            self.listed_attributes(list, &mut all)?;
        }
        if let Some(memory) = memory {
            let effects =
                MemoryEffects::from_attr(ctx, memory).map_err(|why| format!("has invalid memory effects: {why}"))?;
            all.push(integer(b"memory", effects.to_llvm()));
        }
        if let Some(range) = vscale.map(|range| ctx.entries(range)) {
            let bound = |key| expect(key, range.u64(key).map(|bound| u64::from(bound as u32)));
            all.push(integer(b"vscale_range", bound("minRange")? << 32 | bound("maxRange")?));
        }
        let set = self.attribute_set(&all)?;
        self.attributes.own.insert(values, set);
        Ok(set)
    }

    fn parameter_attributes(&mut self, op: OpRef<'m>, dict: Attr) -> Result<AttributeSet<'m>> {
        if let Some(&known) = self.attributes.parameters.get(&dict) {
            return Ok(known);
        }
        let AttrKind::Dict(entries) = &self.ctx[dict] else {
            return Err("needs a dictionary as the attributes of each argument and result".into());
        };
        let mut all = Vec::new();
        for (key, value) in entries {
            let name = key.strip_prefix(attribute::PREFIX).unwrap_or_default().as_bytes();
            match (key.as_str(), llvm::attribute_class(name)) {
                (attribute::PASSTHROUGH, _) => self.listed_attributes(*value, &mut all)?,
                (attribute::NO_CAPTURE, _) => all.push(integer(b"captures", 0)),
                (_, Some(class)) => all.push(self.attribute(name, class, *value)?),
                (_, None) => self.leave_out(key, || op.position())?,
            }
        }
        let set = self.attribute_set(&all)?;
        self.attributes.parameters.insert(dict, set);
        Ok(set)
    }

    fn listed_attributes(&mut self, list: Attr, all: &mut Vec<Pending<'m>>) -> Result<()> {
        let ctx = self.ctx;
        for &item in expect("passthrough", ctx[list].as_array())? {
            let (name, payload, is_string) = match &ctx[item] {
                AttrKind::Array(pair) if pair.len() == 2 => (pair[0], pair[1], false),
                AttrKind::Record(record) if record.name == attribute::STRING_ATTRIBUTE && record.fields.len() == 2 => {
                    (record.fields[0].1, record.fields[1].1, true)
                }
                _ => (item, Attr::UNIT, false),
            };
            let name = ctx[name].as_bytes().ok_or("needs a name, or a name and a value, as each listed attribute")?;
            let class = llvm::attribute_class(name).filter(|_| !is_string).unwrap_or(AttributeClass::String);
            all.push(self.attribute(name, class, payload)?);
        }
        Ok(())
    }

    fn attribute(&mut self, name: &'m [u8], class: AttributeClass, payload: Attr) -> Result<Pending<'m>> {
        let (ctx, key) = (self.ctx, &*String::from_utf8_lossy(name));
        let (mut data, mut bounds) =
            (AttributeData { name: name.into(), class, ..AttributeData::default() }, Bounds::default());
        if name.contains(&0) || ctx[payload].as_bytes().is_some_and(|text| text.contains(&0)) {
            return Err("has a string attribute with a NUL byte, which LLVM's bitcode cannot hold".into());
        }
        match (class, &ctx[payload]) {
            (AttributeClass::Flag | AttributeClass::String, AttrKind::Unit) => {}
            (AttributeClass::String, AttrKind::String(text)) => data.string = text[..].into(),
            (AttributeClass::Integer, text @ AttrKind::String(_)) => {
                data.integer = expect(key, text.as_str().and_then(|text| text.parse().ok()))?;
            }
            (AttributeClass::Integer, value) => data.integer = number(key, value)?,
            (AttributeClass::Type, &AttrKind::Type(ty)) => data.ty = Some(self.ty(ty)?),
            (AttributeClass::Range, AttrKind::Record(range)) if range.name == attribute::CONSTANT_RANGE => {
                let [(_, ty), (_, lower), (_, upper)] = *range.fields else { return expect(key, None) };
                for bound in [lower, upper] {
                    let (ty, bound) = expect(key, ctx[ty].as_type().zip(ctx[bound].as_int()))?;
                    expect(key, bounds.push(&ctx[ty], bound))?;
                }
            }
            (AttributeClass::Ranges, AttrKind::Ints { values, .. }) if values.len() % 2 == 0 => {
                expect(key, values.iter().try_for_each(|&bound| bounds.push(&ctx[ir::Type::I64], &bound.into())))?;
            }
            _ => return expect(key, None),
        }
        Ok((data, bounds))
    }

    fn attribute_set(&self, all: &[Pending<'m>]) -> Result<AttributeSet<'m>> {
        let bounds: Vec<_> = all.iter().map(|(_, bounds)| bounds.bits()).collect();
        let all: Vec<_> = all
            .iter()
            .zip(&bounds)
            .map(|((data, _), bounds)| AttributeData { bounds: bounds[..].into(), ..*data })
            .collect();
        self.target.attribute_set(&all).map_err(|why| {
            let culprit = all.iter().find(|&&data| self.target.attribute_set(&[data]).is_err());
            let name = String::from_utf8_lossy(culprit.map_or(b"", |data| &data.name));
            format!("has an invalid '{name}': {why}").into()
        })
    }
}
