//! Compiles the policy's lists of system calls into seccomp filters.
//!
//! A filter of `seccompiler` has one action for the calls that match and one for the rest. The
//! sandbox needs three actions, so it has two filters. The kernel takes the stricter of their answers.

use std::collections::BTreeMap;

use nix::libc::{ENOSYS, c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use super::policy;

/// The number of a system call.
pub type Call = c_long;

/// Lists calls without commas. Those after the semicolon exist only on x86-64.
macro_rules! calls {
    ($($everywhere:ident)* ; $($on_x86:ident)*) => {
        &[$($everywhere,)* $(#[cfg(target_arch = "x86_64")] $on_x86,)*]
    };
}
pub(super) use calls;

/// A test of one argument of a call. It passes if the argument's bits in `mask` equal `value`.
pub struct Check {
    mask: c_int,
    value: c_int,
}

impl Check {
    pub const fn masked(mask: c_int, value: c_int) -> Self {
        Self { mask, value }
    }

    pub const fn is(value: c_int) -> Self {
        Self::masked(!0, value)
    }

    /// The argument has all of these flags.
    pub const fn has(flags: c_int) -> Self {
        Self::masked(flags, flags)
    }

    /// The argument has none of these flags.
    pub const fn lacks(flags: c_int) -> Self {
        Self::masked(flags, 0)
    }

    /// Only the lower half of the register is compared, because the kernel ignores the rest of an `int`.
    fn rule(&self, argument: usize) -> Result<SeccompRule, BackendError> {
        let [mask, value] = [self.mask, self.value].map(|bits| u64::from(bits.cast_unsigned()));
        let operator = SeccompCmpOp::MaskedEq(mask);
        let width = SeccompCmpArgLen::Dword;
        SeccompRule::new(vec![SeccompCondition::new(
            argument as u8,
            width,
            operator,
            value,
        )?])
    }
}

/// Puts this thread, and all that it starts, under the policy's filters.
pub fn apply() -> seccompiler::Result<()> {
    use SeccompAction::{Allow, Errno, Trace};

    // The list of allowed calls comes last, because it forbids adding a filter.
    seccompiler::apply_filter(&compile(
        policy::TRACED,
        policy::TRACED_IF,
        Trace(0),
        Allow,
    )?)?;
    let refuse = Errno(ENOSYS.cast_unsigned());
    seccompiler::apply_filter(&compile(
        policy::ALLOWED,
        policy::ALLOWED_IF,
        Allow,
        refuse,
    )?)
}

fn compile(
    always: &[Call],
    if_checked: &[(Call, usize, &[Check])],
    if_listed: SeccompAction,
    otherwise: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    let mut rules = BTreeMap::from_iter(always.iter().map(|&call| (call, Vec::new())));
    for &(call, argument, checks) in if_checked {
        let alternatives = checks.iter().map(|check| check.rule(argument));
        rules.insert(call, alternatives.collect::<Result<_, _>>()?);
    }
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, otherwise, if_listed, processor)?.try_into()
}
