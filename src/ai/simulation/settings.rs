//! Declares a struct of settings, with its defaults, its setters and the check of its numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;

use crate::ai::error::check_range;
use crate::{Area, Error};

pub type Range = RangeInclusive<f32>;

/// It leaves room below [`MAX_MAGNITUDE`](crate::MAX_MAGNITUDE) for the lengths that follow one.
const MAX_SETTING: f32 = 1e9;

pub const AMOUNT: Range = 0.0..=MAX_SETTING;
pub const POSITIVE: Range = 1e-6..=MAX_SETTING;
pub const COORDINATE: Range = -MAX_SETTING..=MAX_SETTING;
pub const SHARE: Range = 0.0..=1.0;
/// A radius that may take in everything.
pub const REACH: Range = 0.0..=f32::INFINITY;
/// For a field that is itself a struct of settings, and so has its own ranges.
pub const NESTED: Range = 0.0..=0.0;

pub trait InRange {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error>;
}

impl InRange for f32 {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        check_range(name, *self, *range.start(), *range.end())
    }
}

impl InRange for u32 {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        (*self as f32).check_in(name, range)
    }
}

impl InRange for Vec2 {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        self.x.check_in(name, range).and(self.y.check_in(name, range))
    }
}

impl InRange for Area {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        self.min.check_in(name, range)?;
        self.max.x.check_in(name, &(self.min.x..=*range.end()))?;
        self.max.y.check_in(name, &(self.min.y..=*range.end()))
    }
}

impl<T: InRange> InRange for Option<T> {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        self.iter().try_for_each(|it| it.check_in(name, range))
    }
}

impl InRange for Arc<[Vec2]> {
    fn check_in(&self, name: &'static str, range: &Range) -> Result<(), Error> {
        crate::world::check_len(self.len())?;
        self.iter().try_for_each(|it| it.check_in(name, range))
    }
}

/// Each field reads `name(Given): Type = default, RANGE;`. It is public, and has a setter of the same
/// name that takes a `Given`, or has none if that is left out. A `state` after the struct is what a
/// behaviour keeps from step to step, and is no part of its equality.
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $name:ident {
        $(
            $(#[doc = $help:literal])+ $(#[serde $serde:tt])?
            $field:ident $(($given:ty))?: $type:ty = $default:expr $(, $range:expr)?;
        )+
    } $(state: $state:ty)?) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $help])+ $(#[cfg_attr(feature = "serde", serde $serde)])? pub $field: $type,)+
            $(pub(in crate::ai::simulation) state: $state,)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ $(state: <$state>::default(),)? }
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                $(self.$field == other.$field)&&+
            }
        }

        impl $name {
            $($(
                #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
                #[must_use]
                pub fn $field(mut self, $field: $given) -> Self {
                    self.$field = $field.into();
                    self
                }
            )?)+

            pub(in crate::ai::simulation) fn check(&self) -> Result<(), crate::Error> {
                #[allow(unused_imports, reason = "some have no numbers")]
                use crate::ai::simulation::settings::*;
                $($(self.$field.check_in(concat!(stringify!($name), "::", stringify!($field)), &$range)?;)?)+
                Ok(())
            }
        }

        impl crate::ai::simulation::settings::InRange for $name {
            fn check_in(&self, _: &str, _: &std::ops::RangeInclusive<f32>) -> Result<(), crate::Error> {
                self.check()
            }
        }
    };
}
