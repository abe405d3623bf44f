//! Workspaces that must bundle, one for each family of language features.

use super::{run, run_clean};

pub const MODULES: &str = r##"
=== main.rs
#![allow(non_snake_case)]
// A note by the author.
mod own;
use kit::prelude::*;
fn main() {
    let N = kit::shapes::moved::SIDE; // mark 1
    println!("{N} {} {} {} {LIMIT}", halve(8), own::nine(), 3_u32.cubed());
    let mut out = Vec::new();
    write!(out, "{}", kit::shapes::square::text()).unwrap();
    println!("{} {}", String::from_utf8(out).unwrap(), North as u8);
}
=== own.rs
pub fn nine() -> u32 { ::kit::shapes::square::area(3) } // mark 2
=== kit/lib.rs
//! Unneeded crate docs.
#![deny(missing_docs)]
pub mod shapes;
mod unneeded_module { pub fn area() {} }
pub mod prelude {
    pub use crate::numbers::{half as halve, unneeded_function, Cubed, Unneeded, LIMIT, Way::*};
    pub use std::{collections::HashMap as UnneededMap, io::Write};
}
mod numbers {
    pub const LIMIT: u8 = 7;
    pub enum Way { North }
    /// Halves a number.
    ///
    /// # Examples
    ///
    /// ```
    /// unneeded_example();
    /// ```
    pub fn half(n: u32) -> u32 { n / 2 } // mark 3
    // An unneeded comment.
    #[allow(dead_code)]
    pub fn unneeded_function() {} // Unneeded too.
    pub struct Unneeded;
    impl std::fmt::Debug for Unneeded { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) } }
    pub trait Cubed { fn cubed(self) -> u32; fn unneeded_method(&self); }
    impl Cubed for u32 { fn cubed(self) -> u32 { self.pow(3) } fn unneeded_method(&self) {} }
    trait UnneededTrait {}
    impl UnneededTrait for u32 {}
}
=== kit/shapes.rs
pub mod square;
#[path = "far/away.rs"]
pub mod moved;
=== kit/far/away.rs
mod beside;
pub use self::beside::SIDE;
=== kit/far/beside.rs
pub const SIDE: u32 = 5;
=== kit/shapes/square/mod.rs
use std::{collections::BTreeSet as UnneededSet, ops::{Mul, Neg}};
pub(in crate::shapes) fn times(a: u32, b: u32) -> u32 { a.mul(b) }
pub fn area(side: u32) -> u32 { crate::shapes::square::times(side, side) } // mark 4
pub fn text() -> String { format!("{}{}", r#"crate::a // "mod b;" kit::c"#, '{') }
pub fn unneeded(_: UnneededSet<u8>) -> i8 { 1.neg() }
"##;

#[test]
fn modules_and_imports_are_followed_and_the_rest_is_cut() {
    let text = run_clean(MODULES, "5 4 9 27 7\ncrate::a // \"mod b;\" kit::c{ 0");
    assert!(
        text.starts_with("#![allow(non_snake_case)]\n// A note by the author.\n"),
        "{text}"
    );
    assert!(
        text.contains("    /// Halves a number.\n    pub fn half"),
        "{text}"
    );
    assert!(text.contains("use std::ops::Mul;"), "{text}");
}

pub const MACROS: &str = r#"
=== main.rs
#[macro_use]
extern crate deep;
use kit::{prelude::total, sum};
macro_rules! twice { ($n:expr) => { 2 * $n }; }
mod inner { pub fn one() -> u32 { unit!() } }
fn main() {
    println!("{} {} {} {}", sum!(1, 2, 3), total!(4), twice!(kit::twice!(1)), inner::one());
    println!("{} {:?} {:?}", kit::call!(seven), kit::vec![1], kit::first::early());
}
=== kit/lib.rs
pub mod first { pub fn early() -> Vec<u8> { vec![2] } }
#[macro_use]
mod local { macro_rules! hidden { () => { 0 }; } macro_rules! unneeded_local { () => {}; } }
pub mod math { pub fn add(a: u32, b: u32) -> u32 { a + b + hidden!() } pub fn seven() -> u8 { 7 } }
pub mod prelude { pub use crate::sum as total; }
mod private { mod deeper {
    /// Adds up.
    #[macro_export(local_inner_macros)]
    macro_rules! sum {
        ($a:expr) => { $a * one!() };
        ($a:expr, $($rest:expr),+) => { $crate::math::add($a, $crate::sum!($($rest),+)) };
    }
    #[macro_export] macro_rules! one { () => { 1 }; }
    #[macro_export] macro_rules! twice { ($n:expr) => { $n + 100 }; }
    #[macro_export] macro_rules! call { ($f:ident) => { $crate::math::$f() }; }
    #[macro_export] macro_rules! vec { ($n:expr) => { [$n, $n] }; }
    #[macro_export] macro_rules! unneeded_export { () => {}; }
} }
=== deep/lib.rs
#[cfg(debug_assertions)] #[macro_export] macro_rules! unit { () => { 1 }; }
#[cfg(not(debug_assertions))] #[macro_export] macro_rules! unit { () => { 1 }; }
"#;

#[test]
fn macros_keep_their_meaning_wherever_they_are_called() {
    assert!(run_clean(MACROS, "6 4 202 1\n7 [1, 1] [2]").contains("/// Adds up."));
}

pub const MADE_BY_MACROS: &str = r#"
=== main.rs
use kit::{Small, Zero};
kit::constant!(Five = 5);
fn main() { println!("{} {} {}", (Small::new(3) + Small::new(4)).get(), u8::zero(), kit::count() + <Five as kit::Value>::N); }
=== kit/lib.rs
macro_rules! number {
    ($(#[$meta:meta])* $vis:vis $name:ident($inner:ty), $($sign:tt $op:ident $method:ident),*) => {
        $(#[$meta])* $vis struct $name($inner);
        impl $name {
            pub fn new(n: $inner) -> Self { Self(n) }
            pub fn get(self) -> $inner { self.0 }
            pub fn unneeded_method(self) { unneeded_helper() }
        }
        $(impl std::ops::$op for $name { type Output = Self; fn $method(self, o: Self) -> Self { Self(self.0 $sign o.0) } })*
        $(impl UnneededMarker<dyn std::ops::$op<u8, Output = u8>> for $name {})*
    };
}
number!(#[derive(Clone, Copy)] pub Small(u8), + Add add, << Shl shl);
number!(pub UnneededLarge(u64), + Add add);
fn unneeded_helper() {}
pub trait UnneededMarker<T: ?Sized> {}
pub trait Zero { fn zero() -> Self; fn unneeded_one() -> Self; }
macro_rules! zero {
    () => {};
    ($t:ty; $($rest:tt)*) => {
        impl Zero for $t { fn zero() -> Self { 0 } fn unneeded_one() -> Self { 1 } }
        zero!($($rest)*);
    };
}
zero!(u8; i64;);
thread_local!(static COUNT: u32 = const { 2 });
thread_local! { static UNNEEDED: u32 = 0; }
pub fn count() -> u32 { COUNT.with(|count| *count) }
pub trait Value { const N: u32; }
#[macro_export]
macro_rules! constant { ($name:ident = $n:literal) => { struct $name; impl $crate::Value for $name { const N: u32 = $n; } }; }
"#;

#[test]
fn items_that_macros_make_are_cut_like_any_others() {
    run_clean(MADE_BY_MACROS, "7 0 7");
}

pub const BEHAVIOUR: &str = r#"
=== main.rs
use kit::{Greet, Guard, Plain};
fn main() {
    let guards = (Guard, kit::Aliased, kit::Nested, kit::Made);
    print!("{} {} {} {} ", guards.0.greet(), Plain.greet(), Greet::greet(&Plain), kit::Ones.nth(9).unwrap());
    print!("{} ", Vec::<u8>::new().len() + (Plain + Plain));
}
=== kit/lib.rs
pub struct Guard;
pub struct Aliased;
pub struct Nested;
pub struct Made;
pub struct Plain;
pub struct Unneeded<T>(T);
impl<T: Iterator, U: Into<Unneeded<T>>> From<(U, <T as Iterator>::Item)> for Box<Unneeded<T>> {
    fn from(pair: (U, T::Item)) -> Self { Box::new(pair.0.into()) }
}
pub struct Ones;
pub trait Greet { fn greet(&self) -> &str { "default" } }
impl Greet for Plain {}
impl Iterator for Ones {
    type Item = u8;
    fn next(&mut self) -> Option<u8> { Some(1) }
    fn nth(&mut self, _: usize) -> Option<u8> { Some(2) }
}
mod never_named {
    use super::*;
    type Other = Aliased;
    impl Drop for Guard { fn drop(&mut self) { print!("a") } }
    impl Drop for Other { fn drop(&mut self) { print!("b") } }
    const _: () = { impl Drop for Nested { fn drop(&mut self) { print!("c") } } };
    macro_rules! loud { ($t:path) => { impl Drop for $t { fn drop(&mut self) { print!("d") } } }; }
    loud!(crate::Made);
    impl Greet for Guard { fn greet(&self) -> &str { "overridden" } }
    impl Plain {
        pub fn greet(&self) -> &str { "inherent" }
        pub fn len(&self) -> usize { unneeded_by_type() }
    }
    fn unneeded_by_type() -> usize { 0 }
    impl std::ops::Add for Plain { type Output = usize; fn add(self, _: Self) -> usize { 4 } }
    impl std::ops::Div for Plain { type Output = usize; fn div(self, _: Self) -> usize { unneeded_by_type() } }
}
"#;

#[test]
fn cuts_never_change_which_code_runs() {
    run_clean(BEHAVIOUR, "overridden inherent default 2 4 abcd");
}

#[test]
fn conditions_included_files_and_line_ends_are_settled() {
    let listing = r#"
=== main.rs
#[cfg(feature = "local")]
mod unneeded_missing;
fn main() { println!("{:?} {:?}", kit::facts(), include_str!("note.txt")); }
=== note.txt
"a\b"
=== kit/lib.rs
BOM#[cfg(test)]
mod unneeded_tests;
#[test]
fn unneeded_test() {}
#[cfg_attr(feature = "on", path = "chosen.rs")]
mod either;
#[cfg(all(feature = "off", unix))]
fn level() -> u8 { unneeded() }
#[cfg(any(not(feature = "off"), unix))]
fn level() -> u8 { 1 }
include!("items.in");
pub fn facts() -> (u8, bool, u8, &'static [u8], &'static str) {
    #[cfg(feature = "off")]
    return Default::default();
    (level(), cfg!(feature = "on"), 2 * include!("sum.in") + either::N + M, std::include_bytes!("sum.in"), "x
y")
}
=== kit/chosen.rs
BOMpub const N: u8 = 10; // The file ends in a comment.=== kit/items.in
const M: u8 = 100;
fn unneeded_included() {}
=== kit/sum.in
1+2"#;
    let with_marks = listing
        .replace("BOM", "\u{feff}")
        .replace(";\n", ";\r\n")
        .replace("x\ny", "x\r\ny");
    run_clean(
        &with_marks,
        r#"(1, true, 116, [49, 43, 50], "x\ny") "\"a\\b\"\n""#,
    );
}

pub const CLASHES: &str = r#"
=== main.rs
use gcd::gcd;
use std::io;
mod reader { pub fn read() -> u8 { io::read() } }
mod text { use gcd::{self as numbers}; pub fn len() -> u8 { numbers::gcd() + ::text::LEN } }
fn main() { let _ = io::stdin(); println!("{} {} {}", gcd(), reader::read(), text::len()); }
=== gcd/lib.rs
extern crate text as words;
mod inner { pub fn f() -> u8 { words::LEN } }
pub fn gcd() -> u8 { inner::f() + 1 }
pub fn unneeded() { broken::f(); fast::make!(); }
=== io/lib.rs
use std::io::{self, Read};
pub fn read() -> u8 { io::empty().read(&mut []).unwrap() as u8 }
=== text/lib.rs
pub const LEN: u8 = 3;
=== broken/lib.rs
mod missing;
=== fast/lib.rs macro
"#;

#[test]
fn crates_are_told_from_names_like_theirs_and_unused_ones_are_no_obstacle() {
    run_clean(CLASHES, "4 0 7");
}

pub const EDITIONS: &str = r#"
=== main.rs
fn main() { println!("{:?} {}", old::outer::parse("7"), bare::make().len()); }
=== old/lib.rs 2015
#[macro_use]
extern crate bare;
mod base { pub fn show(n: &::std::fmt::Display) -> String { n.to_string() } pub const ONE: u8 = 1; }
pub mod outer {
    use base::show;
    use std::num::ParseIntError;
    pub fn parse(text: &str) -> Result<String, ParseIntError> {
        let n: u8 = try!(text.parse());
        match n { 0...9 => Ok(show(&(n + ::base::ONE + two!()))), _ => panic!(text.to_owned()) }
    }
}
=== bare/lib.rs 2018
#![no_std]
#[macro_use]
extern crate alloc;
mod inner { use alloc::vec::Vec; pub fn make() -> Vec<u8> { vec![1, 2] } }
pub use inner::make;
#[macro_export]
macro_rules! two { () => { 2 }; }
"#;

#[test]
fn crates_of_older_editions_are_carried_over() {
    run(EDITIONS, "Ok(\"10\") 2");
}

#[test]
fn warnings_that_no_cut_removes_are_allowed() {
    let listing = r#"
=== main.rs
#![forbid(unsafe_code)]
#![allow(unused_imports)]
use kit::{imported_only, Pair};
#[allow(dead_code)]
fn spare(pair: Pair) -> u8 { pair.for_spare() }
fn main() { kit::noisy!(); println!("{}", Pair::new().0); }
=== kit/lib.rs
pub struct Pair(pub u8, pub u8);
impl Pair {
    pub fn new() -> Self { Self(unsafe { 1_u8.unchecked_add(1) }, 2) }
    pub fn for_spare(self) -> u8 { 0 }
    fn for_import(self) {}
    pub fn unneeded(self) {}
}
pub fn imported_only() { Pair::new().for_import() }
#[macro_export]
macro_rules! noisy { () => { let idle = 1; }; }
"#;
    let (text, _) = run(listing, "2");
    assert!(
        text.contains("#[allow(dead_code, unsafe_code)]\nmod kit"),
        "{text}"
    );
}

#[test]
fn a_path_that_a_macro_puts_together_falls_back_on_names() {
    let listing = r#"
=== main.rs
fn main() { println!("{}", kit::five()); }
=== kit/lib.rs
mod hidden { pub fn value() -> u8 { 5 } pub fn unneeded() {} }
macro_rules! value_of { ($module:ident) => { $module::value() }; }
pub fn five() -> u8 { value_of!(hidden) }
"#;
    assert_eq!(run(listing, "5").1.first(), Some(&false));
}

#[test]
fn the_solution_and_its_library_do_not_capture_each_others_names() {
    let listing = r#"
=== main.rs
macro_rules! print { ($text:expr) => { std::print!("[{}]", $text) }; }
macro_rules! three { () => { 0 }; }
trait Size { fn size(&self) -> u8 { 1 } }
impl Size for kit::Sack {}
fn main() { print!(kit::Sack.size() + three!()); kit::show(); }
=== kit/lib.rs
use deep::three;
pub struct Sack;
impl Sack { pub(crate) fn size(&self) -> u8 { 2 } }
pub fn show() { print!("plain"); print!(" {} {}", Sack.size(), three!()); }
=== deep/lib.rs
#[macro_export]
macro_rules! three { () => { 3 }; }
"#;
    run_clean(listing, "[1]plain 2 3");
}

#[test]
fn a_type_that_only_inference_names_is_kept() {
    let library = r#"
=== kit/lib.rs
pub struct Graph<E>(pub Vec<E>);
pub struct Edge;
pub struct Arc;
impl Graph<Edge> { pub fn undirected() -> Self { Self(Vec::new()) } }
impl Default for Graph<Arc> { fn default() -> Self { Self(Vec::new()) } }
pub fn unneeded() {}
"#;
    let solution = |call| {
        format!(
            "{library}=== main.rs\nfn main() {{ print!(\"{{}}\", kit::Graph::{call}().0.len()); }}"
        )
    };
    run_clean(&solution("undirected"), "0");
    run(&solution("default"), "0");
}

#[test]
fn code_that_is_switched_off_here_keeps_what_it_needs_elsewhere() {
    // The bundler's checks optimise, and the test's own build does not.
    let listing = r#"
=== main.rs
fn main() { kit::Log.run(); }
=== kit/lib.rs
use std::{io::Write, iter::once};
pub struct Log;
impl Log {
    pub fn run(&self) { #[cfg(debug_assertions)] std::io::stdout().write_all(&self.bytes()).unwrap(); }
    #[cfg(debug_assertions)]
    fn bytes(&self) -> Vec<u8> { once(self.byte()).collect() }
    fn byte(&self) -> u8 { b'x' }
    pub fn unneeded(&self) {}
}
"#;
    run(listing, "x");
}
