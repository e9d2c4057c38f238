//! The toy dialect, and the pass that lowers it to the LLVM dialect.

use llbridge::ir::llvm::IntPredicate;
use llbridge::ir::verify::Scope;
use llbridge::ir::{Enumeration, Spec, Traits, dialect, enumeration};
use llbridge::prelude::*;

enumeration! {
    /// What `toy.binary` does. Sums and products wrap, and dividing by zero gives zero.
    pub enum Operator "" { Add "add" 0, Sub "sub" 1, Mul "mul" 2, Div "div" 3, Rem "rem" 4, Less "less" 5, Equal "equal" 6 }
}

dialect! {
    /// The ops of the toy language, whose only type is `i64`.
    pub enum ToyOp in "toy", view ToyView, builder ToyBuilder {
        Variable variable "variable" (initial) -> Typed { info: Any }
            = Spec::syntax("$info = %initial attrs : :signature").check(numbers);
        Binary binary "binary" (lhs, rhs) -> One { operator: Enum(Operator::table) }
            = Spec::syntax("$operator %lhs , %rhs attrs : :result").with(Traits::PURE).check(numbers);
        Print print "print" (value) -> Zero {} = Spec::syntax("%value attrs : :value").check(numbers);
        Branch branch "branch" (condition) [if_true, if_false] -> Zero {}
            = Spec::syntax("%condition : :condition , ^ , ^ attrs").terminator(2, 2).check(numbers);
    }
}

fn numbers(op: OpRef<'_>, _: &Scope<'_>) -> Result<(), String> {
    let all_numbers = op.operands().iter().all(|&operand| op.body[operand].ty == Type::I64);
    if all_numbers { Ok(()) } else { Err("takes only 'i64'".into()) }
}

/// Rewrites every toy op as LLVM's.
#[derive(Default)]
pub struct LowerToy;

impl Pass for LowerToy {
    const NAME: &str = "lower-toy";
    const SUMMARY: &str = "Rewrite the toy dialect as the LLVM dialect";

    fn run(&self, module: &mut Module, cx: &PassContext) -> Result<(), Diagnostic> {
        let printf = module.declare_function("printf", module.ctx.function_type(Type::I32, &[Type::PTR], true))?;
        let format = module.add_c_string("%lld\n");
        cx.for_each_function(module, |function, cx| {
            function.walk(|editor, op| match ToyView::of(editor.op(op)) {
                ToyView::Variable { initial, info } => {
                    let (location, one) = (editor.location(), editor.int(Type::I32, 1));
                    let slot = editor.at_entry().with_location(Location::Unknown).alloca(one, Type::I64, Type::PTR);
                    editor.before(op).with_location(location).dbg_declare(&[slot], info);
                    editor.store(initial, slot);
                    editor.replace(op, slot);
                }
                ToyView::Binary { lhs, rhs, operator } => {
                    if matches!(operator, Operator::Div | Operator::Rem) {
                        cx.analysis("guarded-division", editor.op(op)).arg("divisor", rhs);
                    }
                    let result = arithmetic(editor, operator, lhs, rhs);
                    editor.replace(op, result);
                }
                ToyView::Print { value } => {
                    let format = editor.address(format);
                    editor.call(printf, &[format, value]);
                    editor.erase(op);
                }
                ToyView::Branch { condition, if_true, if_false } => {
                    let [if_true, if_false] = [if_true, if_false].map(|target| target.to_owned());
                    let zero = editor.int(Type::I64, 0);
                    let holds = editor.icmp(condition, zero, IntPredicate::Ne);
                    editor.cond_br(holds, &if_true, &if_false);
                    editor.erase(op);
                }
                ToyView::Other(_) => {}
            });
            Ok(())
        })
    }
}

fn arithmetic(editor: &mut Editor<'_>, operator: Operator, lhs: Value, rhs: Value) -> Value {
    match operator {
        Operator::Add => editor.add(lhs, rhs),
        Operator::Sub => editor.sub(lhs, rhs),
        Operator::Mul => editor.mul(lhs, rhs),
        Operator::Less | Operator::Equal => {
            let holds =
                editor.icmp(lhs, rhs, if operator == Operator::Less { IntPredicate::Slt } else { IntPredicate::Eq });
            editor.zext(holds, Type::I64)
        }
        // LLVM leaves division undefined by 0 and, for the least number, by -1. Those two divisors
        // give the product as their quotient, and no remainder.
        Operator::Div | Operator::Rem => {
            let one = editor.int(Type::I64, 1);
            let shifted = editor.add(rhs, one);
            let is_special = editor.icmp(shifted, one, IntPredicate::Ule);
            let divisor = editor.select(is_special, one, rhs);
            if operator == Operator::Rem {
                return editor.srem(lhs, divisor);
            }
            let (product, quotient) = (editor.mul(lhs, rhs), editor.sdiv(lhs, divisor));
            editor.select(is_special, product, quotient)
        }
    }
}
