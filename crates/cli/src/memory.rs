//! How much memory this process may have.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The default memory limit, if the machine tells its size.
pub fn half_of_the_memory() -> Option<u64> {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()));
    let of_machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    of_machine.into_iter().chain(cgroup_limit(&groups, Path::new("/sys/fs/cgroup"))).min().map(|bytes| bytes / 2)
}

/// The least limit of the process's control groups and those above them, as SLURM and systemd nest them.
/// The versions of `sysinfo` that build on our Rust read only the topmost.
fn cgroup_limit(groups: &str, root: &Path) -> Option<u64> {
    let of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (folder, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &Path| fs::read_to_string(folder.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(of_line).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_limit_on_the_way_up_counts() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("memory.max", "9000"),
            ("slurm/memory.max", "max"),
            ("slurm/job/memory.max", "500\n"),
            ("slurm/job/step/memory.max", "max"),
            ("memory/user/memory.limit_in_bytes", "700"),
        ];
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let limit = |groups| cgroup_limit(groups, root.path());
        assert_eq!(limit("0::/slurm/job/step\n"), Some(500));
        assert_eq!(limit("0::/slurm"), Some(9000));
        assert_eq!(limit("5:cpu:/slurm/job\n4:memory:/user/task"), Some(700));
        assert_eq!(limit(""), None);
    }
}
