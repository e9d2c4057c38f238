//! From toy source to a module with debug info, in one pass.
//!
//! ```text
//! function   = "fn" name "(" names ")" block
//! statement  = ("let" name "=" | name "=" | "print" | "return") expression ";"
//!            | ("if" | "while") expression block
//! expression = number | name | name "(" expressions ")" | "(" expression ")" | expression operator expression
//! ```

use std::collections::HashMap;
use std::path::Path;

use llbridge::ir::debug_info::{CompileUnit, UnitBuilder};
use llbridge::ir::metadata::dwarf::{DwEncoding, DwLanguage};
use llbridge::ir::{Md, Position, recurse};
use llbridge::prelude::*;

use crate::dialect::{Operator, ToyBuilder};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Each operator's sign and how tightly it binds.
const OPERATORS: [(&str, u8, Operator); 7] = [
    ("==", 1, Operator::Equal),
    ("<", 1, Operator::Less),
    ("+", 2, Operator::Add),
    ("-", 2, Operator::Sub),
    ("*", 3, Operator::Mul),
    ("/", 3, Operator::Div),
    ("%", 3, Operator::Rem),
];

#[derive(Clone, Copy, Default)]
struct Token<'a> {
    text: &'a str,
    line: u32,
    column: u16,
    whole_line: &'a str,
}

/// The tokens that are left, last first.
struct Tokens<'a> {
    file: &'a str,
    rest: Vec<Token<'a>>,
}

impl<'a> Tokens<'a> {
    fn new(file: &'a str, source: &'a str) -> Self {
        let (pattern, mut rest) = (regex::Regex::new(r"#.*|\w+|==|\S").expect("the pattern is valid"), Vec::new());
        for (line, whole_line) in (1..).zip(source.lines()) {
            let found = pattern.find_iter(whole_line).filter(|it| !it.as_str().starts_with('#'));
            rest.extend(found.map(|it| Token { text: it.as_str(), line, column: (it.start() + 1) as u16, whole_line }));
        }
        rest.reverse();
        Self { file, rest }
    }

    fn peek(&self) -> Token<'a> {
        self.rest.last().copied().unwrap_or_default()
    }

    fn eat(&mut self, text: &str) -> bool {
        self.rest.pop_if(|token| token.text == text).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.error(self.peek(), format!("expected '{text}'"))) }
    }

    fn name(&mut self) -> Result<Token<'a>> {
        let name = self.rest.pop_if(|token| token.text.starts_with(char::is_alphabetic));
        name.ok_or_else(|| self.error(self.peek(), "expected a name"))
    }

    /// Reads `fn name(parameters)`.
    fn header(&mut self) -> Result<(Token<'a>, Vec<Token<'a>>)> {
        self.expect("fn")?;
        let (name, mut parameters) = (self.name()?, Vec::new());
        self.expect("(")?;
        while !self.eat(")") {
            parameters.push(self.name()?);
            self.eat(",");
        }
        Ok((name, parameters))
    }

    fn error(&self, at: Token<'_>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(Position::new(
            self.file,
            at.line as usize,
            at.column.into(),
            at.whole_line.as_bytes(),
        ))
    }
}

pub fn compile(path: &Path) -> Result<Module> {
    let file = path.to_string_lossy();
    let failure = |error: std::io::Error| Diagnostic::error(error.to_string()).in_file(&file);
    let (source, directory) =
        (std::fs::read_to_string(path).map_err(failure)?, std::env::current_dir().map_err(failure)?);
    let mut module = Module::new();
    let unit = module.add_compile_unit(&CompileUnit::new(DwLanguage::C11, &file, &directory.to_string_lossy()));
    let number = unit.basic_type(&module.ctx, "number", 64, DwEncoding::SIGNED);

    // Functions are declared first, so that each can call those after it.
    let (mut tokens, mut functions) = (Tokens::new(&file, &source), HashMap::new());
    while !tokens.rest.is_empty() {
        let (name, parameters) = tokens.header()?;
        if functions.contains_key(name.text) {
            return Err(tokens.error(name, "this function is defined twice"));
        }
        let ty = module.ctx.function_type(Type::I64, &vec![Type::I64; parameters.len()], false);
        functions.insert(name.text, (module.declare_function(name.text, ty)?, parameters.len()));
        while tokens.rest.pop_if(|token| token.text != "fn").is_some() {}
    }
    if functions.get("main").is_none_or(|main| main.1 > 0) {
        return Err(Diagnostic::error("there is no 'fn main()'").in_file(&file));
    }

    let mut tokens = Tokens::new(&file, &source);
    while !tokens.rest.is_empty() {
        let (name, parameters) = tokens.header()?;
        let signature = unit.subroutine_type(&module.ctx, Some(number), &vec![number; parameters.len()], false);
        let scope = unit.subprogram(&module.ctx, name.text, name.line, signature);
        let mut function = module.add_function(name.text, functions[name.text].0.ty)?;
        function.set_subprogram(scope);
        let variables = HashMap::new();
        let mut compiler =
            Compiler { tokens: &mut tokens, functions: &functions, function, variables, unit, scope, number };
        compiler.function(&parameters)?;
    }
    module.verify()?;
    Ok(module)
}

/// Compiles one function.
struct Compiler<'a, 'm> {
    tokens: &'m mut Tokens<'a>,
    /// Each function, and how many parameters it has.
    functions: &'m HashMap<&'a str, (FunctionRef, usize)>,
    function: FunctionMut<'m>,
    variables: HashMap<&'a str, Value>,
    unit: UnitBuilder,
    scope: Md,
    number: Md,
}

impl<'a, 'm> Compiler<'a, 'm> {
    /// The editor, set to build ops that come from `token`.
    fn at(&mut self, token: Token<'_>) -> &mut Editor<'m> {
        self.function.on_line(token.line, token.column)
    }

    fn function(&mut self, parameters: &[Token<'a>]) -> Result<()> {
        for ((place, name), value) in (1..).zip(parameters).zip(self.function.params().to_vec()) {
            let info = self.unit.parameter(self.function.ctx, self.scope, name.text, name.line, self.number, place);
            self.declare(*name, info, value);
        }
        self.block()?;
        let zero = self.function.int(Type::I64, 0);
        self.function.ret(&[zero]);
        Ok(())
    }

    fn declare(&mut self, name: Token<'a>, info: Md, initial: Value) {
        let info = self.function.ctx.node_attr(info);
        let slot = self.at(name).variable(initial, info, Type::PTR);
        self.function.set_name(slot, name.text);
        self.variables.insert(name.text, slot);
    }

    fn variable(&self, name: Token<'_>) -> Result<Value> {
        self.variables.get(name.text).copied().ok_or_else(|| self.tokens.error(name, "no such variable"))
    }

    fn block(&mut self) -> Result<()> {
        let outer = self.variables.clone();
        self.tokens.expect("{")?;
        while self.tokens.peek().text != "}" {
            recurse(|| self.statement())?;
        }
        self.at(self.tokens.peek());
        self.variables = outer;
        self.tokens.expect("}")
    }

    fn statement(&mut self) -> Result<()> {
        let first = self.tokens.name()?;
        let target = match first.text {
            "if" | "while" => return self.conditional(first),
            "print" | "return" => first,
            word => {
                let target = if word == "let" { self.tokens.name()? } else { first };
                self.tokens.expect("=")?;
                target
            }
        };
        let value = self.expression(0)?;
        match first.text {
            "print" => _ = self.at(first).print(value),
            "return" => {
                self.at(first).ret(&[value]);
                let unreached = self.function.add_block("");
                self.function.at_end(unreached);
            }
            "let" => {
                let info =
                    self.unit.local_variable(self.function.ctx, self.scope, target.text, target.line, self.number);
                self.declare(target, info, value);
            }
            _ => {
                let slot = self.variable(target)?;
                self.at(first).store(value, slot);
            }
        }
        self.tokens.expect(";")
    }

    fn conditional(&mut self, keyword: Token<'a>) -> Result<()> {
        let [test, body, done] = ["test", "body", "done"].map(|name| self.function.add_block(name));
        self.at(keyword).br(test);
        self.function.at_end(test);
        let condition = self.expression(0)?;
        self.at(keyword).branch(condition, body, done);
        self.function.at_end(body);
        self.block()?;
        self.function.br(if keyword.text == "while" { test } else { done });
        self.function.at_end(done);
        Ok(())
    }

    /// Reads an expression whose operators bind more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Result<Value> {
        let mut value = recurse(|| self.operand())?;
        loop {
            let sign = self.tokens.peek();
            let found = OPERATORS.iter().find(|row| row.1 > floor && self.tokens.eat(row.0));
            let Some(&(_, binding, operator)) = found else { return Ok(value) };
            let rhs = self.expression(binding)?;
            value = self.at(sign).binary(value, rhs, operator);
        }
    }

    fn operand(&mut self) -> Result<Value> {
        if self.tokens.eat("(") {
            let value = self.expression(0)?;
            return self.tokens.expect(")").map(|()| value);
        }
        if let Ok(number) = self.tokens.peek().text.parse::<i64>() {
            self.tokens.rest.pop();
            return Ok(self.function.int(Type::I64, number));
        }
        let name = self.tokens.name()?;
        if !self.tokens.eat("(") {
            let slot = self.variable(name)?;
            return Ok(self.at(name).load(slot, Type::I64));
        }
        let mut args = Vec::new();
        while !self.tokens.eat(")") {
            args.push(self.expression(0)?);
            self.tokens.eat(",");
        }
        match self.functions.get(name.text) {
            Some(&(callee, count)) if count == args.len() => Ok(self.at(name).call_value(callee, &args)),
            _ => Err(self.tokens.error(name, format!("no function of this name takes {} arguments", args.len()))),
        }
    }
}
