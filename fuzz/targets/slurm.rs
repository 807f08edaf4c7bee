#![no_main]

// The values of an array's variables, parted by commas.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let variable = |name: &str| {
        let mut values = ["ID", "MIN", "MAX", "STEP", "COUNT"].into_iter().zip(text.split(','));
        values.find(|(suffix, _)| name.ends_with(suffix)).map(|(_, value)| value.to_owned())
    };
    drop(nonattack_fuzz::slurm::shard(variable));
});
