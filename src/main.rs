fn main() {
    let a: Vec<String> = std::env::args().collect();
    let n = a[1].parse::<f64>().unwrap() as u64;
    let r: knights::Rules = a[2..].join(" ").parse().unwrap();
    let mut e = knights::engine::Engine::new(&r);
    e.advance(n, &mut ()).unwrap();
    let p = e.paths();
    let f = |x: u64| x as f64 / n as f64 * 100.;
    println!(
        "si {:.2} sw {:.0} ls {:.1} rp {:.0} cr {:.2} mem {}M {:?}",
        f(p.single),
        f(p.swept),
        f(p.lockstep),
        f(p.repeated),
        f(p.crowded),
        e.memory() >> 20,
        e.tallies()[0].last_cell
    );
}
