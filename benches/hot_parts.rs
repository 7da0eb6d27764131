//! `cargo bench`: the engine's and the renderers' hot parts, in pieces or pixels a second.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use knights::hot_parts;

fn measure(criterion: &mut Criterion) {
    for (name, parts) in [("engine", hot_parts::engine()), ("render", hot_parts::renderers())] {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(20);
        for (part, elements, mut job) in parts {
            group.throughput(Throughput::Elements(elements));
            group.bench_function(part, |bencher| bencher.iter(&mut job));
        }
    }
}

criterion_group!(benches, measure);
criterion_main!(benches);
