//! The hashes, of one message and of many, and Argon2.

use crate::algorithms::{Listed, each_hash};
use crate::plan::{Plan, Scale, sample};
use widecipher::cipher::Array;
use widecipher::hash::{Argon2, Argon2Variant, Digest};

/// At the full scale, more messages than the widest kernel has lanes.
fn messages(scale: Scale) -> Vec<Box<[u8]>> {
    match scale {
        Scale::Brief | Scale::BriefModes => [0, 120, 130].map(sample).into(),
        Scale::Full => (0..20).map(|index| sample(index * index * 13)).collect(),
    }
}

pub fn run(plan: Plan) {
    let messages = messages(plan.scale);
    let messages: Vec<&[u8]> = messages.iter().map(AsRef::as_ref).collect();
    macro_rules! run_lead {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            for subject in plan.subjects(<$Type>::ENTRY) {
                let mut hash = subject.pinned.map_or_else(<$Type>::new, |name| <$Type>::with_kernel(name).unwrap());
                messages.iter().for_each(|message| hash.update(message));
                subject.record("digest", "in pieces", &hash.finalize());

                let mut digests = vec![Default::default(); messages.len()];
                match subject.pinned {
                    Some(name) => <$Type>::digest_many_with_kernel(name, &messages, &mut digests).unwrap(),
                    None => <$Type>::digest_many(&messages, &mut digests).unwrap(),
                }
                subject.record("digests", "side by side", Array::slice_as_flattened(&digests));
            }
        };
        ($($other:tt)*) => {};
    }
    each_hash!(run_lead);
    if plan.scale == Scale::Full {
        argon2(plan);
    }
}

fn argon2(plan: Plan) {
    for subject in plan.subjects_of("argon2", Argon2::kernels()) {
        let argon2 = Argon2::new(Argon2Variant::Id, 24, 2, 2).unwrap();
        let argon2 = subject.pinned.map_or(argon2, |name| argon2.with_kernel(name).unwrap());
        let mut key = [0; 80];
        argon2.derive(&sample(9), &sample(16), &mut sample(argon2.memory_bytes() as usize), &mut key).unwrap();
        subject.record("key", "on one thread", &key);
    }
}
