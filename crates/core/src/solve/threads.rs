//! Running one piece of work on several threads.

/// Calls `work` on each state at once, and gives the results in order. A thread that cannot start is done without.
pub(crate) fn on_threads<State: Send, T: Send>(states: &mut [State], work: impl Fn(&mut State) -> T + Sync) -> Vec<T> {
    match states {
        [] => Vec::new(),
        [only] => vec![work(only)],
        [own, others @ ..] => std::thread::scope(|scope| {
            let spawn = |state| std::thread::Builder::new().spawn_scoped(scope, || work(state)).ok();
            let threads: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let results = threads.into_iter().map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
            [work(own)].into_iter().chain(results).collect()
        }),
    }
}
