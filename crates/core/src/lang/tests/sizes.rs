//! Large and deep texts, on a stack as small as the main thread's on Windows.

use super::parsed;
use crate::Rules;

fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn deep_nesting_is_read_up_to_the_limit_and_refused_beyond() {
    on_small_stack(|| {
        let wrappers = [
            ("(", ")"),
            ("-", ""),
            ("2**", ""),
            ("abs(", ")"),
            ("(1+", ")"),
            ("max({", "})"),
            ("min(1..", ")"),
            ("1 if true else ", ""),
            ("(1 if false or true and 1 < 2*", "+1 else 0)"),
            ("(", "*2+1 in 1..2 and true or false if true else false)"),
        ];
        for (index, (before, after)) in wrappers.into_iter().enumerate() {
            let nested =
                |depth| format!("moves: -1\nlet N = {}N0{}\nlet N0 = 1", before.repeat(depth), after.repeat(depth));
            if index + 1 < wrappers.len() {
                parsed(&nested(60));
            }
            for depth in [100, 199, 240, 490] {
                drop(Rules::parse(&nested(depth)));
            }
            assert!(Rules::parse(&nested(100_000)).unwrap_err().to_string().contains("limit"), "{before}");
        }
        parsed(&format!("moves: +{}1{}", "(1+".repeat(200), ")".repeat(200)));
    });
}

#[test]
fn long_chains_need_no_deep_stack() {
    on_small_stack(|| {
        parsed(&format!("moves: +1{}", "+1".repeat(100_000)));
        parsed(&format!("moves: +1 if heap = 0{}", " or heap = 1".repeat(50_000)));
        let lets = |count| (0..count).map(|n| format!("let a{n} = a{} + 1\n", n + 1)).collect::<String>();
        parsed(&format!("moves: +a0\n{}let a200 = 1", lets(200)));
        let error = Rules::parse(&format!("moves: +a0\n{}let a50000 = 1", lets(50_000))).unwrap_err();
        assert!(error.to_string().contains("limit"));
    });
}

#[test]
fn a_start_may_have_very_many_heaps() {
    for separator in [", ", " ", "\n"] {
        let heaps: Vec<String> = (1000..201_000).map(|heap| heap.to_string()).collect();
        let rules = parsed(&format!("moves: -1\nstart: {}", heaps.join(separator)));
        assert_eq!(rules.model().starts[0].heaps.len(), heaps.len());
    }
}
