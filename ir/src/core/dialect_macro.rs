//! The macro that turns a dialect's rows into its table, its typed views and its builder methods.

// A repetition must hold a variable, so each `?` and `*` of a row is matched together with a lifetime that is
// never there.

/// A list of [`AttrInfo`](crate::AttrInfo)s: `name: Kind` for a required attribute and `name?: Kind`
/// for another, where `Kind` is a variant of [`AttrType`](crate::AttrType).
#[macro_export]
macro_rules! attr_infos {
    ($($name:ident $(? $($optional:lifetime)?)? : $kind:ident $(($detail:expr))? $(as $key:ident)?),* $(,)?) => {
        &[$($crate::AttrInfo {
            name: stringify!($name),
            ty: $crate::AttrType::$kind $(($detail))?,
            required: $crate::row_part!(is_required $(? $($optional)?)?),
        }),*]
    };
}

/// Lists of attributes that several rows share, as constants, and a module with their keys.
#[doc(hidden)]
#[macro_export]
macro_rules! shared_attrs {
    (keys $module:ident; $($(#[$doc:meta])* $list:ident {$($attrs:tt)*})*) => {
        $($(#[$doc])* const $list: &[$crate::AttrInfo] = $crate::attr_infos!($($attrs)*);)*
        $crate::attr_keys! { pub(super) $module $({$($attrs)*})* }
    };
}

/// A module with a `typed` key and a text among `names` for each attribute that ends in `as KEY`.
#[doc(hidden)]
#[macro_export]
macro_rules! attr_keys {
    ($vis:vis $module:ident $({
        $($name:ident $(?)? : $kind:ident $(($($detail:tt)*))? $(as $key:ident)?),* $(,)?
    })*) => {
        /// The keys of the attributes.
        $vis mod $module {
            /// Each with the type of its value.
            pub mod typed {
                #[allow(unused_imports, reason = "only keys of enumerations need it")]
                use super::super::*;
                $($($crate::row_part!(typed_key [$($key)?] $name $kind $($($detail)*)?);)*)*
            }

            /// Each as text.
            pub mod names {
                $($($crate::row_part!(key_name [$($key)?] $name);)*)*
            }
        }
    };
}

/// Defines a dialect: an enum of its ops, the table behind it and, if they are named, an enum of
/// typed views, a trait with a builder method per op, and a module of typed keys (`, keys NAME`).
///
/// A row is `Variant method "name" (operands) [successors] -> results {attributes} = spec;`.
///
/// | part | meaning |
/// |---|---|
/// | method | Takes the operands, the successors, the required attributes, then any result types. `_` makes none. |
/// | operands, successors | Names; the last may end in `*` for a run. The successors may be left out. |
/// | `Zero` | No result. The method gives the [`Op`](crate::Op). |
/// | `One` | One result, typed by [`Spec::infer`](crate::Spec::infer) or else like the last operand. The method gives the [`Value`](crate::Value). |
/// | `Typed` | One result, whose type the method takes. |
/// | `Optional`, `Many` | The method takes a type (void for none) or a list of them, and gives the op. |
/// | attributes | As in [`attr_infos!`]. Optional ones are given by [`Editor::with`](crate::Editor::with). |
/// | `as KEY` | After an attribute, in one of the rows that have it: makes a [`Key`](crate::Key) in the `keys` module. |
///
/// ```
/// use llbridge_ir::{Module, Spec, Type, dialect};
///
/// dialect! {
///     /// Arithmetic that LLVM lacks.
///     pub enum MathOp in "math", view MathView, builder MathBuilder {
///         Power power "power" (base) -> One { exponent: Int(Type::I32) }
///             = Spec::syntax("%base , $exponent attrs : :result");
///     }
/// }
///
/// let mut module = Module::new();
/// let ty = module.ctx.function_type(Type::I64, &[Type::I64], false);
/// let mut cube = module.add_function("cube", ty)?;
/// let x = cube.params()[0];
/// let power = cube.power(x, 3);
/// let op = cube.definition_of(power).unwrap();
/// assert!(matches!(MathView::of(op), MathView::Power { base, exponent: 3 } if base == x));
/// # Ok::<(), llbridge_ir::Diagnostic>(())
/// ```
#[macro_export]
macro_rules! dialect {
    ($(#[$doc:meta])* $vis:vis enum $name:ident in $prefix:literal, view $view:ident, builder $builder:ident,
        keys $keys:ident {$($rows:tt)*}
    ) => {
        $crate::dialect! { $(#[$doc])* $vis enum $name in $prefix, view $view, builder $builder {$($rows)*} }
        $crate::row_part! { keys $vis $keys $($rows)* }
    };
    ($(#[$doc:meta])* $vis:vis enum $name:ident in $prefix:literal, view $view:ident, builder $builder:ident {
        $($rows:tt)*
    }) => {
        $crate::dialect! { $(#[$doc])* $vis enum $name in $prefix {$($rows)*} }
        $crate::typed_ops! { $vis $name $prefix $view $builder $($rows)* }
    };
    ($(#[$doc:meta])* $vis:vis enum $name:ident in $prefix:literal {$(
        $variant:ident $method:tt $text:literal ($($operand:ident $(* $($many:lifetime)?)?),*) $([$($successors:tt)*])?
            -> $results:ident {$($attrs:tt)*} = $spec:expr;
    )*}) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis enum $name {
            $(#[doc = concat!("`", $prefix, ".", $text, "`")] $variant,)*
        }

        impl $crate::Dialect for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            #[inline]
            fn rows() -> &'static [$crate::OpInfo] {
                static ROWS: [$crate::OpInfo; <$name as $crate::Dialect>::ALL.len()] = [$($crate::OpInfo {
                    name: concat!($prefix, ".", $text),
                    index: $name::$variant as usize,
                    operands: &[$($crate::OperandInfo {
                        name: stringify!($operand),
                        arity: $crate::row_part!(operand_arity $(* $($many)?)?),
                    }),*],
                    results: $crate::row_part!(arity $results),
                    attrs: $crate::attr_infos!($($attrs)*),
                    spec: $spec,
                    syntax: std::sync::OnceLock::new(),
                }),*];
                &ROWS
            }

            #[inline]
            fn kind(self) -> $crate::OpKind {
                $crate::OpKind(&Self::rows()[self as usize])
            }
        }
    };
}

/// The views and the builder trait of a [`dialect!`].
#[doc(hidden)]
#[macro_export]
macro_rules! typed_ops {
    ($vis:vis $name:ident $prefix:literal $view:ident $builder:ident $(
        $variant:ident $method:tt $text:literal ($($operand:ident $(* $($run:lifetime)?)?),*)
            $([$($edge:ident $(* $($edges:lifetime)?)?),*])? -> $results:ident
            {$($attr:ident $(? $($optional:lifetime)?)? : $kind:ident $(($($detail:tt)*))? $(as $key:ident)?),* $(,)?}
            = $spec:expr;
    )*) => {
        #[doc = concat!("An op of the `", $prefix, "` dialect with its operands, successors and attributes, to `match` on.")]
        #[derive(Clone, Copy)]
        #[allow(missing_docs, non_snake_case, dead_code, reason = "the fields have their names in the text")]
        $vis enum $view<'a> {
            $(#[doc = concat!("`", $prefix, ".", $text, "`")] $variant {
                $($operand: $crate::row_part!(operand 'a $(* $($run)?)?),)*
                $($($edge: $crate::row_part!(edge 'a $(* $($edges)?)?),)*)?
                $($attr: $crate::row_part!(attr 'a $(? $($optional)?)? $kind $($($detail)*)?),)*
            },)*
            /// An op of another dialect, or one that does not fit its row.
            Other($crate::OpRef<'a>),
        }

        #[allow(unused_mut, unused_variables, dead_code, reason = "not every dialect has every part")]
        impl<'a> $view<'a> {
            /// Takes `op` apart.
            pub fn of(op: $crate::OpRef<'a>) -> Self {
                let (mut operands, mut edges, attrs) = (op.operands(), op.targets(), op.attrs());
                let mut view = || Some(match op.cast::<$name>()? {
                    $($name::$variant => Self::$variant {
                        $($operand: $crate::row_part!(read_operand operands $(* $($run)?)?),)*
                        $($($edge: $crate::row_part!(read_edge edges $(* $($edges)?)?),)*)?
                        $($attr: $crate::row_part!(read_attr attrs $attr $(? $($optional)?)? $kind),)*
                    },)*
                });
                view().unwrap_or(Self::Other(op))
            }
        }

        #[doc = concat!("A method per op of the `", $prefix, "` dialect, which builds it at an editor's insertion point.")]
        #[allow(non_snake_case, dead_code, clippy::too_many_arguments, reason = "the parameters are those of the rows")]
        $vis trait $builder<'a> {
            #[doc(hidden)]
            fn editor(&mut self) -> &mut $crate::Editor<'a>;

            $($crate::builder_method! {
                $method [$name::$variant, concat!("Builds `", $prefix, ".", $text, "`.")]
                [$($operand [$(* $($run)?)?])*] [$($($edge [$(* $($edges)?)?])*)?] $results []
                $(($attr $(? $($optional)?)? $kind $($($detail)*)?))*
            })*
        }

        impl<'a> $builder<'a> for $crate::Editor<'a> {
            fn editor(&mut self) -> &mut Self {
                self
            }
        }
    };
}

/// One method of a builder trait. It first sorts out the required attributes, then the results.
#[doc(hidden)]
#[macro_export]
macro_rules! builder_method {
    (_ $($rest:tt)*) => {};
    ($method:ident $op:tt $operands:tt $edges:tt $results:ident $required:tt ($attr:ident ? $($kind:tt)*) $($rest:tt)*) => {
        $crate::builder_method! { $method $op $operands $edges $results $required $($rest)* }
    };
    ($method:ident $op:tt $operands:tt $edges:tt $results:ident [$($required:tt)*] $attr:tt $($rest:tt)*) => {
        $crate::builder_method! { $method $op $operands $edges $results [$($required)* $attr] $($rest)* }
    };
    ($method:ident $op:tt $operands:tt $edges:tt $results:ident $required:tt) => {
        $crate::builder_method! { @$results $method $op $operands $edges $required }
    };
    (@Zero $($row:tt)*) => { $crate::builder_method! { @[] build($crate::ResultTypes::List(&[])) -> Op $($row)* } };
    (@One $($row:tt)*) => { $crate::builder_method! { @[] build_value($crate::ResultTypes::Inferred) -> Value $($row)* } };
    (@Typed $($row:tt)*) => { $crate::builder_method! { @[ty: $crate::Type] build_value(ty.into()) -> Value $($row)* } };
    (@Optional $($row:tt)*) => { $crate::builder_method! { @[ty: $crate::Type] build(ty.into()) -> Op $($row)* } };
    (@Many $($row:tt)*) => {
        $crate::builder_method! { @[types: &[$crate::Type]] build($crate::ResultTypes::List(types)) -> Op $($row)* }
    };
    (@[$($param:tt)*] $build:ident($results:expr) -> $output:ident $method:ident [$kind:expr, $doc:expr]
        [$($operand:ident [$($run:tt)*])*] [$($edge:ident [$($edges:tt)*])*] [$(($attr:ident $($ty:tt)*))*]) => {
        #[doc = $doc]
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes, reason = "only some rows borrow")]
        fn $method<'p>(
            &mut self,
            $($operand: $crate::row_part!(operand 'p $($run)*),)*
            $($edge: $crate::row_part!(edge_param 'p $($edges)*),)*
            $($attr: $crate::row_part!(attr 'p $($ty)*),)*
            $($param)*
        ) -> $crate::$output {
            let op = $crate::NewOp::new($kind, $results)
                $(.operands($crate::row_part!(slice $operand $($run)*)))*
                $(.targets($crate::row_part!(slice $edge $($edges)*)))*;
            self.editor()$(.with(stringify!($attr), $attr))*.$build(op)
        }
    };
}

/// The Rust type of one part of a row, or the expression that reads it.
#[doc(hidden)]
#[macro_export]
macro_rules! row_part {
    (arity Typed) => { $crate::Arity::One };
    (arity $arity:ident) => { $crate::Arity::$arity };
    (operand_arity) => { $crate::Arity::One };
    (operand_arity *) => { $crate::Arity::Many };
    (is_required) => { true };
    (is_required ?) => { false };
    (slice $name:ident) => { &[$name.into()] };
    (slice $name:ident *) => { $name };

    (keys $vis:vis $module:ident $(
        $variant:ident $method:tt $text:literal ($($operands:tt)*) $([$($edges:tt)*])? -> $results:ident $attrs:tt
            = $spec:expr;
    )*) => { $crate::attr_keys! { $vis $module $($attrs)* } };
    (typed_key [] $($rest:tt)*) => {};
    (typed_key [$key:ident] $name:ident $($kind:tt)*) => {
        #[doc = concat!("`", stringify!($name), "`")]
        pub const $key: &$crate::Key<$crate::row_part!(attr 'static $($kind)*)> = &$crate::Key::new(stringify!($name));
    };
    (key_name [] $name:ident) => {};
    (key_name [$key:ident] $name:ident) => {
        #[doc = concat!("`", stringify!($name), "`")]
        pub const $key: &str = stringify!($name);
    };

    (operand $a:lifetime) => { $crate::Value };
    (operand $a:lifetime *) => { &$a [$crate::Value] };
    (read_operand $rest:ident) => { *$rest.split_off_first()? };
    (read_operand $rest:ident *) => { $rest };

    (edge $a:lifetime) => { $crate::Target<$a> };
    (edge $a:lifetime *) => { $crate::Targets<$a> };
    (edge_param $a:lifetime) => { impl Into<$crate::Target<$a>> };
    (edge_param $a:lifetime *) => { &[$crate::Target<$a>] };
    (read_edge $rest:ident) => { $rest.split_off_first()? };
    (read_edge $rest:ident *) => { $rest };

    (attr $a:lifetime $(?)? Unit) => { bool };
    (attr $a:lifetime ? $($kind:tt)*) => { Option<$crate::row_part!(attr $a $($kind)*)> };
    (attr $a:lifetime Int $ty:expr) => { i64 };
    (attr $a:lifetime String) => { &$a [u8] };
    (attr $a:lifetime LocalName) => { &$a [u8] };
    (attr $a:lifetime Type) => { $crate::Type };
    (attr $a:lifetime Symbol) => { $crate::Symbol };
    (attr $a:lifetime Array) => { &$a [$crate::Attr] };
    (attr $a:lifetime Ints $ty:expr) => { &$a [i64] };
    (attr $a:lifetime Enum $enumeration:ident::table) => { $enumeration };
    (attr $a:lifetime $($other:tt)*) => { $crate::Attr };
    (read_attr $attrs:ident $name:ident $(?)? Unit) => { $attrs.has(stringify!($name)) };
    (read_attr $attrs:ident $name:ident ? $kind:ident) => { $attrs.value(stringify!($name)) };
    (read_attr $attrs:ident $name:ident $kind:ident) => { $attrs.value(stringify!($name))? };
}
