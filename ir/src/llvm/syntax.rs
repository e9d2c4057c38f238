//! The parts of the LLVM ops' syntax that the notation cannot say.

use smallvec::SmallVec;

use super::{Call, Callee, DYNAMIC_INDEX, DebugRecord, GepIndex, LlvmOp, Tracked, key, key_name};
use crate::text::syntax::CustomSyntax;
use crate::text::{BodyParser, BodyPrinter, OpState, Parameter, ParseError, Parser};
use crate::{Attr, Dense, OpRef, Type, TypeKind, Value};

type Parsed<T = ()> = Result<T, ParseError>;

/// The dictionaries of parameters or arguments as `arg_attrs` has them; `None` if all are empty.
fn attr_list(parser: &Parser<'_>, dicts: &[Attr]) -> Option<Attr> {
    dicts.iter().any(|&dict| dict != Attr::EMPTY_DICT).then(|| parser.ctx.array(dicts.iter().copied()))
}

/// Reads a type and the dictionary that may follow it.
fn type_and_attrs(parser: &mut Parser<'_>) -> Parsed<(Type, Attr)> {
    Ok((parser.ty()?, if parser.peek() == b'{' { parser.dict()? } else { Attr::EMPTY_DICT }))
}

/// Reads what follows `->`: `type`, `(type {attributes})` or `()`.
fn parse_result(parser: &mut Parser<'_>, op: &mut OpState) -> Parsed<Option<Type>> {
    if !parser.eat(b'(') {
        return parser.ty().map(Some);
    }
    if parser.eat(b')') {
        return Ok(None);
    }
    let (ty, attrs) = type_and_attrs(parser)?;
    attr_list(parser, &[attrs]).into_iter().for_each(|list| op.set(key::RES_ATTRS, list));
    parser.expect(b')').map(|()| Some(ty))
}

/// The dictionaries in `key` for `count` values; `None` if the syntax cannot say that array.
fn dicts_of<'a>(op: OpRef<'a>, key: &str, count: usize) -> Option<impl Iterator<Item = Attr> + use<'a>> {
    let dicts = op.attrs().array(key).unwrap_or(&[]);
    let fits = dicts.len() <= count && dicts.iter().all(|&dict| matches!(op.ctx[dict], crate::AttrKind::Dict(_)));
    fits.then(|| dicts.iter().copied().chain(std::iter::repeat(Attr::EMPTY_DICT)))
}

fn print_result(printer: &mut BodyPrinter<'_, '_>, op: OpRef<'_>, ty: Type) -> Option<()> {
    let attrs = dicts_of(op, key_name::RES_ATTRS, 1)?.next()?;
    printer.str(if attrs == Attr::EMPTY_DICT { " -> " } else { " -> (" });
    printer.ty(ty);
    printer.optional_dict(attrs);
    printer.str(if attrs == Attr::EMPTY_DICT { "" } else { ")" });
    Some(())
}

/// `(%a: type {attributes}, ...) -> type`
pub(super) static SIGNATURE: CustomSyntax = CustomSyntax {
    attrs: &[key_name::FUNCTION_TYPE, key_name::ARG_ATTRS, key_name::RES_ATTRS],
    parse: |parser, op| {
        let (ctx, mut params, mut dicts, mut variadic) = (parser.ctx, Vec::new(), Vec::new(), false);
        parser.expect(b'(')?;
        while !parser.eat(b')') {
            if variadic || (!params.is_empty() && !parser.eat(b',')) {
                return parser.error("expected ')'");
            }
            variadic = parser.eat_token("...");
            if variadic {
                continue;
            }
            let named = parser.peek() == b'%';
            if !params.is_empty() && named == op.parameters.is_empty() {
                return parser.error(if named {
                    "expected type instead of SSA identifier"
                } else {
                    "expected SSA identifier"
                });
            }
            let name = if named { Some((parser.skip_value_name()?, parser.expect(b':')?).0) } else { None };
            let ((ty, attrs), location) = (type_and_attrs(parser)?, parser.optional_location()?);
            op.parameters.extend(name.map(|offset| Parameter { offset, ty, location }));
            params.push(ty);
            dicts.push(attrs);
        }
        let result = if parser.eat_token("->") { parse_result(parser, op)? } else { None };
        op.set(key::FUNCTION_TYPE, ctx.type_attr(ctx.function_type(result.unwrap_or(Type::VOID), &params, variadic)));
        attr_list(parser, &dicts).into_iter().for_each(|list| op.set(key::ARG_ATTRS, list));
        if parser.eat_token("vscale_range") {
            parser.expect(b'(')?;
            let (min, (), max) = (parser.bare_number(Type::I32)?, parser.expect(b',')?, parser.bare_number(Type::I32)?);
            parser.expect(b')')?;
            op.set(
                key_name::VSCALE_RANGE,
                ctx.record(
                    "llvm.vscale_range",
                    [("minRange", ctx.int(Type::I32, min)), ("maxRange", ctx.int(Type::I32, max))],
                ),
            );
        }
        Ok(())
    },
    print: |printer, op| {
        let TypeKind::Function { result, params, variadic } = &op.ctx[op.attrs().ty(key::FUNCTION_TYPE)?] else {
            return None;
        };
        let typed = params.iter().copied().zip(dicts_of(op, key_name::ARG_ATTRS, params.len())?);
        let write = |printer: &mut BodyPrinter<'_, '_>, (ty, attrs): (Type, Attr)| {
            printer.ty(ty);
            printer.optional_dict(attrs);
        };
        printer.str("(");
        if let Some(inner) = op.inner() {
            let values = inner.arguments(inner.entry()?).get(..params.len())?;
            let is_plain = |(&value, &ty): (&Value, &Type)| {
                inner[value].ty == ty
                    && inner.argument(value).is_some_and(|argument| argument.attrs == Attr::EMPTY_DICT)
            };
            values.iter().zip(params).all(is_plain).then_some(())?;
            printer.with_parameters(inner, params.len(), |printer| {
                printer.list(values.iter().zip(typed), |printer, (&value, typed)| {
                    printer.value(value);
                    printer.str(": ");
                    write(printer, typed);
                    inner.argument(value).into_iter().for_each(|argument| printer.optional_location(argument.location));
                });
            });
        } else {
            printer.list(typed, write);
        }
        printer.str([")", "...)", ", ...)"][usize::from(*variadic) << usize::from(!params.is_empty())]);
        if *result == Type::VOID && !op.attrs().has(key::RES_ATTRS) {
            Some(())
        } else {
            print_result(printer, op, *result)
        }
    },
};

/// `: type`, which a global whose value is a string may leave out.
pub(super) static GLOBAL_TYPE: CustomSyntax = CustomSyntax {
    attrs: &[key_name::GLOBAL_TYPE],
    parse: |parser, op| {
        let ctx = parser.ctx;
        let ty = match op.get(key::VALUE).and_then(|value| ctx[value].as_bytes()) {
            _ if parser.eat(b':') => parser.ty()?,
            Some(bytes) => ctx.array_type(bytes.len() as u64, Type::I8),
            None => return parser.error("type can only be omitted for string globals"),
        };
        op.set(key::GLOBAL_TYPE, ctx.type_attr(ty));
        Ok(())
    },
    print: |printer, op| {
        let (ty, string) = (op.attrs().ty(key::GLOBAL_TYPE)?, op.attrs().bytes(key::VALUE));
        if string.is_none_or(|bytes| op.ctx[ty] != TypeKind::Array { len: bytes.len() as u64, element: Type::I8 }) {
            printer.str(" : ");
            printer.ty(ty);
        }
        Some(())
    },
};

/// Reads `["tag"(%a : type), ...]` if that is next, and adds the bundles' operands to the op's.
pub(super) fn parse_bundles(parser: &mut BodyParser<'_, '_>, op: &mut OpState) -> Parsed {
    let (ctx, mut tags, mut sizes) = (parser.ctx, Vec::new(), Vec::new());
    let mut more = parser.eat(b'[') && !parser.eat(b']');
    while more {
        let before = op.operands.len();
        tags.push(ctx.string(parser.string()?));
        parser.expect(b'(')?;
        parser.typed_values(&mut op.operands)?;
        parser.expect(b')')?;
        sizes.push((op.operands.len() - before) as i64);
        more = parser.eat(b',') || parser.expect(b']').map(|()| false)?;
    }
    if !tags.is_empty() {
        op.set(key::OP_BUNDLE_TAGS, ctx.array(tags));
        op.set(key::OP_BUNDLE_SIZES, ctx.ints(Type::I32, sizes));
    }
    Ok(())
}

/// Writes the op's bundles, whose operands are `bundled`, after a space; nothing if it has none.
pub(super) fn print_bundles(printer: &mut BodyPrinter<'_, '_>, op: OpRef<'_>, mut bundled: &[Value]) -> Option<()> {
    let (tags, sizes) =
        (op.attrs().array(key::OP_BUNDLE_TAGS).unwrap_or(&[]), op.attrs().ints(key::OP_BUNDLE_SIZES).unwrap_or(&[]));
    for (index, (&tag, &size)) in tags.iter().zip(sizes).enumerate() {
        printer.str(if index == 0 { " [" } else { ", " });
        printer.string(op.ctx[tag].as_bytes()?);
        printer.str("(");
        printer.typed_values(bundled.split_off(..size as usize)?);
        printer.str(if index + 1 == tags.len() { ")]" } else { ")" });
    }
    (tags.len() == sizes.len() && bundled.is_empty()).then_some(())
}

/// Nothing, for a syntax that is only read: the op is written in the generic form.
pub(super) static READ_ONLY: CustomSyntax = CustomSyntax { attrs: &[], parse: |_, _| Ok(()), print: |_, _| None };

/// The bundles after an op's one other operand.
pub(super) static BUNDLES: CustomSyntax = CustomSyntax {
    attrs: &[key_name::OP_BUNDLE_TAGS, key_name::OP_BUNDLE_SIZES],
    parse: parse_bundles,
    print: |printer, op| print_bundles(printer, op, op.operands().get(1..)?),
};

/// `id = %a number_of_threads = %b`, where the second or both may be left out.
pub(super) static BARRIER_OPERANDS: CustomSyntax = {
    const WORDS: [&str; 2] = ["id", "number_of_threads"];
    CustomSyntax {
        attrs: &[],
        parse: |parser, op| {
            for word in WORDS {
                if !parser.eat_token(word) {
                    break;
                }
                parser.expect(b'=')?;
                op.operands.push(parser.value()?);
            }
            if parser.sees("#nvvm.reduction") {
                let name = op.kind.name;
                return parser.error(format!("'{name}' with a reduction cannot be read{}", super::export_advice(name)));
            }
            Ok(())
        },
        print: |printer, op| {
            for (word, &operand) in WORDS.iter().zip(op.operands()) {
                printer.str(&format!(" {word} = "));
                printer.value(operand);
            }
            (op.operands().len() <= WORDS.len()).then_some(())
        },
    }
};

/// `callee(arguments) to ^a unwind ^b vararg(type) [bundles] {attributes} : pointer, (types) -> type`.
/// `llvm.callbr` has `to ^a [^b, ^c]`. The callee `asm` is the assembly in the attributes.
pub(super) static CALL: CustomSyntax = CustomSyntax {
    attrs: &[
        key_name::CALLEE,
        key_name::INTRINSIC,
        key_name::VAR_CALLEE_TYPE,
        key_name::OP_BUNDLE_TAGS,
        key_name::OP_BUNDLE_SIZES,
        key_name::ARG_ATTRS,
        key_name::RES_ATTRS,
    ],
    parse: |parser, op| {
        let ctx = parser.ctx;
        match parser.peek() {
            b'%' => op.operands.push(parser.value()?),
            b'"' => op.set(key::INTRINSIC, ctx.string(parser.string()?)),
            _ if parser.eat_token("asm") => {}
            _ => op.set(key::CALLEE, ctx.symbol_attr(parser.symbol()?)),
        }
        let first = op.operands.len();
        parser.expect(b'(')?;
        parser.values(&mut op.operands)?;
        parser.expect(b')')?;
        let count = op.operands.len() - first;
        if op.kind.spec.successors.0 > 0 {
            parser.expect_token("to")?;
            parser.successor(op)?;
            if op.kind == LlvmOp::Invoke {
                parser.expect_token("unwind")?;
                parser.successor(op)?;
            } else {
                parser.expect(b'[')?;
                parser.successors(op)?;
                parser.expect(b']')?;
            }
        }
        if parser.eat_token("vararg") {
            parser.expect(b'(')?;
            op.set(key::VAR_CALLEE_TYPE, ctx.type_attr(parser.ty()?));
            parser.expect(b')')?;
        }
        parse_bundles(parser, op)?;
        parser.op_attrs(op, false)?;
        parser.expect(b':')?;
        if first > 0 {
            parser.types_of(&op.operands[..1])?;
            parser.expect(b',')?;
        }
        parser.expect(b'(')?;
        let mut dicts = SmallVec::<[Attr; 8]>::new();
        for (index, &arg) in op.operands[first..first + count].iter().enumerate() {
            if index > 0 {
                parser.expect(b',')?;
            }
            parser.types_of(&[arg])?;
            dicts.push(if parser.peek() == b'{' { parser.dict()? } else { Attr::EMPTY_DICT });
        }
        attr_list(parser, &dicts).into_iter().for_each(|list| op.set(key::ARG_ATTRS, list));
        parser.expect(b')')?;
        parser.expect_token("->")?;
        let result = parse_result(parser, op)?;
        op.results.extend(result.filter(|&ty| ty != Type::VOID));
        Ok(())
    },
    print: |printer, op| {
        let (call, attrs) = (Call::of(op)?, op.attrs());
        printer.space();
        match call.callee {
            Callee::Symbol(symbol) => (!attrs.has(key::INTRINSIC)).then(|| printer.symbol(symbol))?,
            Callee::Value(value) => printer.value(value),
            Callee::Asm => printer.str("asm"),
            Callee::Intrinsic(name) => printer.string(name),
        }
        printer.str("(");
        printer.values(call.args);
        printer.str(")");
        if let Some((first, others)) = op.body.successors(op.id).split_first() {
            let is_invoke = op.kind() == LlvmOp::Invoke;
            printer.str(" to ");
            printer.successor(first);
            printer.str(if is_invoke { " unwind " } else { " [" });
            printer.list(others, BodyPrinter::successor);
            printer.str(if is_invoke { "" } else { "]" });
        }
        if let Some(ty) = attrs.ty(key::VAR_CALLEE_TYPE) {
            printer.str(" vararg(");
            printer.ty(ty);
            printer.str(")");
        }
        print_bundles(printer, op, call.bundled)?;
        printer.op_attrs(op)?;
        printer.str(" : ");
        if let Callee::Value(value) = call.callee {
            printer.types_of(&[value]);
            printer.str(", ");
        }
        printer.str("(");
        printer.list(
            call.args.iter().zip(dicts_of(op, key_name::ARG_ATTRS, call.args.len())?),
            |printer, (&arg, attrs)| {
                printer.types_of(&[arg]);
                printer.optional_dict(attrs);
            },
        );
        printer.str(")");
        if op.result().is_none() && !attrs.has(key::RES_ATTRS) {
            printer.str(" -> ()");
            return Some(());
        }
        print_result(printer, op, op.result_type())
    },
};

/// `[1: ^a, 2: ^b]`
pub(super) static CASES: CustomSyntax = CustomSyntax {
    attrs: &[key_name::CASE_VALUES],
    parse: |parser, op| {
        let (ctx, ty, mut data, mut count) = (parser.ctx, parser.body[op.operands[0]].ty, Vec::new(), 0);
        let TypeKind::Int(width) = ctx[ty] else { return parser.error("a switch needs an integer") };
        let mut more = parser.expect(b'[').map(|()| !parser.eat(b']'))?;
        while more {
            parser.dense_element(ty, width, &mut data)?;
            parser.expect(b':')?;
            parser.successor(op)?;
            count += 1;
            more = parser.eat(b',') || parser.expect(b']').map(|()| false)?;
        }
        if count > 0 {
            op.set(key::CASE_VALUES, ctx.dense_from_bytes(ctx.vector_type(count, ty), data));
        }
        Ok(())
    },
    print: |printer, op| {
        let (ctx, ty, cases) = (op.ctx, op.operand_type(0), &op.body.successors(op.id)[1..]);
        printer.str(" [");
        if let Some(values) = op.attrs().kind(key::CASE_VALUES) {
            let fits = |dense: &&Dense| {
                dense.element_type(ctx) == ty && ctx[dense.ty].element_count() == Some(cases.len() as u64)
            };
            let values = values.as_dense().filter(fits)?.data.chunks(Dense::stride(ctx, ty)).cycle();
            for (index, (case, value)) in cases.iter().zip(values).enumerate() {
                printer.str(if index == 0 { "\n" } else { ",\n" });
                printer.indent(2);
                if ty == Type::I1 {
                    printer.number(value[0])
                } else {
                    printer.element(ty, value)
                }
                printer.str(": ");
                printer.successor(case);
            }
            printer.str("\n");
            printer.indent(0);
        } else if !cases.is_empty() {
            return None;
        }
        printer.str("]");
        Some(())
    },
};

/// `%a, 1, %b`
pub(super) static GEP_INDICES: CustomSyntax = CustomSyntax {
    attrs: &[key_name::CONSTANT_INDICES],
    parse: |parser, op| {
        let mut raw = SmallVec::<[i64; 4]>::new();
        while parser.peek() != b']' && (raw.is_empty() || parser.eat(b',')) {
            raw.push(if parser.peek() == b'%' {
                op.operands.push(parser.value()?);
                DYNAMIC_INDEX
            } else {
                let index = i32::try_from(parser.bare_number(Type::I64)?).ok().filter(|&index| index != i32::MIN);
                index.map_or_else(|| parser.error("this index is too large to be written in place"), Ok)?.into()
            });
        }
        op.set(key::CONSTANT_INDICES, parser.ctx.ints(Type::I32, raw));
        Ok(())
    },
    print: |printer, op| {
        let mut used = 1;
        printer.list(op.gep_indices(), |printer, index| match index {
            GepIndex::Constant(index) => printer.number(index),
            GepIndex::Value(value) => {
                used += 1;
                printer.value(value);
            }
        });
        (used == op.operands().len()).then_some(())
    },
};

/// `(catch %a : type) (filter %b : type)`. A filter is a clause of array type.
pub(super) static CLAUSES: CustomSyntax = CustomSyntax {
    attrs: &[],
    parse: |parser, op| {
        while parser.eat(b'(') {
            let (start, is_filter) = (parser.offset(), parser.eat_token("filter"));
            if !is_filter {
                parser.expect_token("catch")?;
            }
            parser.typed_values(&mut op.operands)?;
            let is_array = |&clause: &Value| matches!(parser.ctx[parser.body[clause].ty], TypeKind::Array { .. });
            if parser.is_marked() && op.operands.last().is_some_and(is_array) != is_filter {
                return Err(ParseError::new(start, "a clause is a 'filter' if it is an array, and else a 'catch'"));
            }
            parser.expect(b')')?;
        }
        Ok(())
    },
    print: |printer, op| {
        for &clause in op.operands() {
            printer.str(if matches!(op.ctx[op.body[clause].ty], TypeKind::Array { .. }) {
                " (filter "
            } else {
                " (catch "
            });
            printer.typed_values(&[clause]);
            printer.str(")");
        }
        Some(())
    },
};

fn parse_tracked(parser: &mut BodyParser<'_, '_>, op: &mut OpState, key: &'static str) -> Parsed {
    if parser.peek() == b'%' {
        op.operands.push(parser.value()?);
        parser.expect(b':')?;
        parser.types_of(&op.operands[op.operands.len() - 1..])
    } else if key == key_name::METADATA && parser.eat(b'[') {
        op.set(key::ARG_LIST, Attr::UNIT);
        parser.typed_values(&mut op.operands)?;
        parser.expect(b']')
    } else {
        parser.attr().map(|metadata| op.set(key, metadata))
    }
}

fn print_tracked(printer: &mut BodyPrinter<'_, '_>, tracked: Tracked<'_>) {
    printer.space();
    match tracked {
        Tracked::Value(value) => printer.typed_values(&[value]),
        Tracked::Metadata(metadata) => printer.attr(metadata),
        Tracked::List(values) => {
            printer.str("[");
            printer.typed_values(values);
            printer.str("]");
        }
    }
}

/// `%a : type`, `[%a, %b : types]` or metadata; for an assignment then `, #id at #expression = address`.
pub(super) static TRACKED: CustomSyntax = CustomSyntax {
    attrs: &[
        key_name::METADATA,
        key_name::ARG_LIST,
        key_name::ASSIGN_ID,
        key_name::ADDRESS_EXPRESSION,
        key_name::ADDRESS,
    ],
    parse: |parser, op| {
        parse_tracked(parser, op, key_name::METADATA)?;
        if op.kind != LlvmOp::DbgAssign {
            return Ok(());
        }
        parser.expect(b',')?;
        op.set(key::ASSIGN_ID, parser.attr()?);
        parser.expect_token("at")?;
        if parser.peek() != b'=' {
            op.set(key::ADDRESS_EXPRESSION, parser.attr()?);
        }
        parser.expect(b'=')?;
        parse_tracked(parser, op, key_name::ADDRESS)
    },
    print: |printer, op| {
        print_tracked(printer, Tracked::of(op)?);
        if op.kind() != LlvmOp::DbgAssign {
            return TRACKED.attrs[2..].iter().all(|key| !op.attrs().has(key)).then_some(());
        }
        let assignment = DebugRecord::of(op)?.assignment?;
        printer.str(", ");
        printer.attr(assignment.id);
        printer.str(" at ");
        assignment.address_expression.into_iter().for_each(|expression| printer.attr(expression));
        printer.space();
        printer.str("=");
        print_tracked(printer, assignment.address);
        Some(())
    },
};
