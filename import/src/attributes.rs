//! LLVM's attributes, spelled as [`llbridge_ir::llvm::attribute`] describes.

use llbridge_ir::llvm::{Captures, DenormalEnv, FpClass, MemoryEffects, attribute, key, key_name};
use llbridge_ir::{self as ir, Attr, Entry, Enumeration, Name};
use llbridge_llvm_shim::{self as llvm, AttributeClass, AttributeData, AttributeList, AttributeSet};
use rustc_hash::FxHashMap;

use crate::{Dict, Importer, Result, unsupported};

/// Whose attributes a set holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Function,
    Call,
    Variable,
    /// An argument or a result.
    Parameter,
}

/// The dictionary for each set.
pub(crate) type Cache<'m> = FxHashMap<(AttributeSet<'m>, Holder), Attr>;

impl<'m> Importer<'_, 'm> {
    /// Adds the entries for the attributes of a function, call or variable that has `arity` arguments.
    pub(crate) fn attribute_list(
        &mut self,
        dict: &mut Dict,
        list: AttributeList<'m>,
        holder: Holder,
        arity: usize,
    ) -> Result<()> {
        let own = self.attribute_set(list.function(), holder)?;
        dict.0.extend(self.ctx.entries(own).all().iter().cloned());
        if !list.result().is_empty() {
            let result = self.attribute_set(list.result(), Holder::Parameter)?;
            dict.set(key::RES_ATTRS, self.ctx.array([result]));
        }
        if !list.arguments().is_empty() {
            let sets = list.arguments().iter().map(|&set| self.attribute_set(set, Holder::Parameter));
            let mut sets = sets.collect::<Result<Vec<_>>>()?;
            sets.resize(arity.max(sets.len()), Attr::EMPTY_DICT);
            dict.set(key::ARG_ATTRS, self.ctx.array(sets));
        }
        Ok(())
    }

    fn attribute_set(&mut self, set: AttributeSet<'m>, holder: Holder) -> Result<Attr> {
        if set.is_empty() {
            return Ok(Attr::EMPTY_DICT);
        } else if let Some(&known) = self.attributes.get(&(set, holder)) {
            return Ok(known);
        }
        let (mut dict, mut items) = (Dict::default(), Vec::new());
        self.reading(|this, reader| -> Result<()> {
            for data in reader.attributes(set) {
                match this.keyed_attribute(data, holder)? {
                    Some(entry) => dict.0.push(entry),
                    None => items.push(this.listed_attribute(data)?),
                }
            }
            Ok(())
        })?;
        let key = match holder {
            Holder::Function | Holder::Call => key_name::PASSTHROUGH,
            Holder::Variable => key_name::TARGET_SPECIFIC_ATTRS,
            Holder::Parameter => attribute::PASSTHROUGH,
        };
        dict.set(key, (!items.is_empty()).then(|| self.ctx.array(items)));
        let dict = dict.finish(self.ctx);
        self.attributes.insert((set, holder), dict);
        Ok(dict)
    }

    /// The entry for an attribute that has a key of its own.
    fn keyed_attribute(&mut self, data: &AttributeData<'_, 'm>, holder: Holder) -> Result<Option<Entry>> {
        let (ctx, number) = (self.ctx, data.integer);
        let (key, value) = match (holder, &*data.name) {
            _ if data.class == AttributeClass::String => return Ok(None),
            (Holder::Function | Holder::Call, b"memory") => {
                let effects = MemoryEffects::from_number(number).ok_or_else(|| unsupported("these memory effects"))?;
                (MemoryEffects::KEY, effects.to_attr(ctx))
            }
            (Holder::Function, b"vscale_range") => {
                let bounds = [("minRange", number >> 32), ("maxRange", number)];
                let bounds = bounds.map(|(key, bound)| (key, ctx.int(ir::Type::I32, bound)));
                ("vscale_range", ctx.record(attribute::VSCALE_RANGE, bounds))
            }
            (Holder::Function, b"denormal_fpenv") => {
                (DenormalEnv::KEY, DenormalEnv::from_number(number as u8).to_attr(ctx))
            }
            // One version of LLVM has both, and keeps them apart.
            (Holder::Parameter, b"captures") if number == 0 && llvm::attribute_class(b"nocapture").is_none() => {
                (attribute::NO_CAPTURE, Attr::UNIT)
            }
            (Holder::Parameter, name) => {
                let key = format!("{}{}", attribute::PREFIX, String::from_utf8_lossy(name));
                return Ok(Some((key.into(), self.payload(data)?)));
            }
            _ => return Ok(None),
        };
        Ok(Some((Name::new_static(key), value)))
    }

    fn listed_attribute(&mut self, data: &AttributeData<'_, 'm>) -> Result<Attr> {
        let value = match data.class {
            AttributeClass::String => return Ok(attribute::string_item(self.ctx, &data.name, &data.string)),
            AttributeClass::Flag => None,
            AttributeClass::Integer => Some(self.ctx.string(data.integer.to_string())),
            _ => Some(self.payload(data)?),
        };
        let item = attribute::item(self.ctx, &data.name, value);
        if self.ctx[item].as_record().is_some() {
            self.findings.needs_newest_format = true;
        }
        Ok(item)
    }

    fn payload(&mut self, data: &AttributeData<'_, 'm>) -> Result<Attr> {
        let ty = match (data.ty, data.bounds.first()) {
            (Some(ty), _) => self.ty(ty)?,
            (None, bound) => bound.map_or(ir::Type::VOID, |bound| self.ctx.int_type(bound.width())),
        };
        let bounds = data.bounds.iter().filter_map(|&bound| self.ctx[self.integer(bound)].as_int());
        let (ctx, number) = (self.ctx, data.integer);
        Ok(match data.class {
            AttributeClass::Flag => Attr::UNIT,
            AttributeClass::Integer => match &*data.name {
                b"captures" => Captures::from_value(number as u32).map(|flags| ctx.enum_attr(flags)),
                b"nofpclass" => FpClass::from_value(number as u32).map(|flags| ctx.enum_attr(flags)),
                _ => None,
            }
            .unwrap_or_else(|| ctx.int(ir::Type::I64, number)),
            AttributeClass::Type => ctx.type_attr(ty),
            AttributeClass::Range => {
                let fields = std::iter::once(ctx.type_attr(ty)).chain(bounds.map(|bound| ctx.number(bound.clone())));
                ctx.record(attribute::CONSTANT_RANGE, fields.map(|field| ("", field)))
            }
            AttributeClass::Ranges => ctx.ints(ir::Type::I64, bounds.flat_map(i64::try_from)),
            AttributeClass::String => ctx.string(&*data.string),
        })
    }
}
