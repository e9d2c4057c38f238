//! LLVM's attributes, from the spellings that [`llbridge_ir::llvm::attribute`] describes.

use llbridge_ir::llvm::attribute::{self, Attribute, Payload};
use llbridge_ir::llvm::{DenormalEnv, MemoryEffects, key, key_name};
use llbridge_ir::{self as ir, Attr, OpRef};
use llbridge_llvm_shim::{AttributeClass, AttributeData, AttributeList, AttributeSet, attribute_class};
use rustc_hash::FxHashMap;

use crate::constants::Bounds;
use crate::{Exporter, Result, expect, lacking};

/// The keys of the attributes of a function, call or variable itself.
const OWN_KEYS: [&str; 5] = [
    key_name::PASSTHROUGH,
    key_name::TARGET_SPECIFIC_ATTRS,
    MemoryEffects::KEY,
    key_name::VSCALE_RANGE,
    DenormalEnv::KEY,
];

/// Whether [`Exporter::attribute_list`] deals with `key`.
pub(crate) fn handles(key: &str) -> bool {
    OWN_KEYS.contains(&key) || matches!(key, key_name::ARG_ATTRS | key_name::RES_ATTRS)
}

#[derive(Default)]
pub(crate) struct Cache<'m> {
    /// By the values of [`OWN_KEYS`].
    own: FxHashMap<[Option<Attr>; 5], AttributeSet<'m>>,
    /// By dictionary.
    parameters: FxHashMap<Attr, AttributeSet<'m>>,
}

/// An attribute, and the bounds that it will borrow.
type Pending<'m> = (AttributeData<'m, 'm>, Bounds);

impl<'m> Exporter<'m> {
    /// The attributes of a function, call or variable.
    pub(crate) fn attribute_list(&mut self, op: OpRef<'_>) -> Result<AttributeList<'m>> {
        let attrs = op.attrs();
        let own = self.own_attributes(OWN_KEYS.map(|key| attrs.get(key)))?;
        let result = match attrs.array(key::RES_ATTRS) {
            None | Some([]) => AttributeSet::default(),
            Some(&[only]) => self.parameter_attributes(op, only)?,
            Some(_) => return expect(key::RES_ATTRS, None),
        };
        let arguments =
            attrs.array(key::ARG_ATTRS).unwrap_or(&[]).iter().map(|&dict| self.parameter_attributes(op, dict));
        let arguments = arguments.collect::<Result<smallvec::SmallVec<[_; 8]>>>()?;
        Ok(self.target.attribute_list(own, result, &arguments))
    }

    fn own_attributes(&mut self, values: [Option<Attr>; 5]) -> Result<AttributeSet<'m>> {
        if let Some(&known) = self.attributes.own.get(&values) {
            return Ok(known);
        }
        let (ctx, [passthrough, target_specific, memory, vscale, denormals]) = (self.ctx, values);
        let mut all = Vec::new();
        for list in [passthrough, target_specific].into_iter().flatten() {
            all.extend(attribute::of_list(ctx, list)?);
        }
        if let Some(memory) = memory {
            let effects =
                MemoryEffects::from_attr(ctx, memory).map_err(|why| format!("has invalid memory effects: {why}"))?;
            all.push(Attribute { name: b"memory", payload: Payload::Integer(effects.to_number()) });
        }
        if let Some(range) = vscale {
            let payload = Payload::Integer(attribute::vscale_range(ctx, range)?);
            all.push(Attribute { name: b"vscale_range", payload });
        }
        if let Some(denormals) = denormals {
            let payload = Payload::Integer(DenormalEnv::from_attr(ctx, denormals)?.to_number().into());
            all.push(Attribute { name: b"denormal_fpenv", payload });
        }
        let set = self.attribute_set(&all)?;
        self.attributes.own.insert(values, set);
        Ok(set)
    }

    fn parameter_attributes(&mut self, op: OpRef<'_>, dict: Attr) -> Result<AttributeSet<'m>> {
        if let Some(&known) = self.attributes.parameters.get(&dict) {
            return Ok(known);
        }
        let mut others = Vec::new();
        let all = attribute::of_parameter(self.ctx, dict, &mut |key| others.push(key))?;
        others.into_iter().try_for_each(|key| self.leave_out(key, || op.position()))?;
        let set = self.attribute_set(&all)?;
        self.attributes.parameters.insert(dict, set);
        Ok(set)
    }

    fn attribute(&mut self, Attribute { name, payload }: Attribute<'m>) -> Result<Pending<'m>> {
        if !matches!(payload, Payload::String(_)) && attribute_class(name).is_none() {
            return match name {
                b"nocapture" => self.attribute(Attribute { name: b"captures", payload: Payload::Integer(0) }),
                _ => Err(lacking(format_args!("the attribute '{}'", name.escape_ascii()))),
            };
        }
        let mut data = AttributeData { name: name.into(), ..AttributeData::default() };
        let (ctx, mut bounds) = (self.ctx, Bounds::default());
        match payload {
            Payload::Flag => data.class = AttributeClass::Flag,
            Payload::String(text) => (data.class, data.string) = (AttributeClass::String, text.into()),
            Payload::Integer(number) => (data.class, data.integer) = (AttributeClass::Integer, number),
            Payload::Type(ty) => (data.class, data.ty) = (AttributeClass::Type, Some(self.ty(ty)?)),
            Payload::Range(ty, range) => {
                data.class = AttributeClass::Range;
                expect("range", range.into_iter().try_for_each(|bound| bounds.push(&ctx[ty], bound)))?;
            }
            Payload::Ranges(all) => {
                data.class = AttributeClass::Ranges;
                expect(
                    "initializes",
                    all.iter().try_for_each(|&bound| bounds.push(&ctx[ir::Type::I64], &bound.into())),
                )?;
            }
        }
        Ok((data, bounds))
    }

    fn attribute_set(&mut self, all: &[Attribute<'m>]) -> Result<AttributeSet<'m>> {
        let all = all.iter().map(|&attribute| self.attribute(attribute)).collect::<Result<Vec<_>>>()?;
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
