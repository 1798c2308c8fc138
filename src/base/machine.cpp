#include "base/machine.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

#include "base/text.hpp"
#include "system/system.hpp"

namespace grundy {
namespace {

// Empty if there is no such file.
std::string system_file(const std::string& path) {
  std::string text;
  std::FILE* const file = std::fopen(path.c_str(), "r");
  if (file == nullptr) return text;
  std::array<char, 4096> buffer{};
  for (std::size_t count = buffer.size(); count == buffer.size();) {
    count = std::fread(buffer.data(), 1, buffer.size(), file);
    text.append(buffer.data(), count);
  }
  std::ignore = std::fclose(file);
  return text;
}

// "max", "-1" and a missing file all mean no limit.
std::uint64_t leading_limit(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number == 0 ? UINT64_MAX : number;
}

bool lists_name(std::string_view names, std::string_view name) {
  return std::ranges::count(split(names, ','), name) > 0;
}

// The list of mounts writes a space in a path as \040.
std::string mount_path(std::string_view field) {
  std::string path;
  for (std::size_t i = 0; i < field.size(); ++i) {
    unsigned code = static_cast<unsigned char>(field[i]);
    if (code == '\\' && i + 3 < field.size()) {
      std::from_chars(field.data() + i + 1, field.data() + i + 4, code, 8);
      i += 3;
    }
    path += static_cast<char>(code);
  }
  return path == "/" ? "" : path;
}

void tighten_grant(Grant& grant, const std::string& folder, bool unified) {
  const auto read = [&](const char* name) { return system_file(folder + name); };
  grant.bytes = std::min({grant.bytes,
                          leading_limit(read(unified ? "/memory.max" : "/memory.limit_in_bytes")),
                          unified ? leading_limit(read("/memory.high")) : UINT64_MAX});
  // The group may run for `quota` microseconds in each `period`.
  const std::string share = read(unified ? "/cpu.max" : "/cpu.cfs_quota_us");
  const std::uint64_t quota = leading_limit(share);
  if (quota == UINT64_MAX) return;
  const std::uint64_t period =
      leading_limit(unified ? share.substr(share.find(' ') + 1) : read("/cpu.cfs_period_us"));
  if (period != UINT64_MAX) grant.cores = std::min(grant.cores, ((quota - 1) / period) + 1);
}

const Grant& own_grant() {
  static const Grant grant = cgroup_grant();
  return grant;
}

}  // namespace

Grant cgroup_grant(const std::string& root) {
  Grant grant;
  const std::string groups = system_file(root + "/proc/self/cgroup");
  const std::string mounts = system_file(root + "/proc/self/mountinfo");
  // A group is "ID:CONTROLLERS:PATH", where version 2 names no controllers.
  for (const std::string_view group : split(groups, '\n')) {
    const std::vector<std::string_view> cells = split(group, ':');
    if (cells.size() < 3) continue;
    const bool unified = cells[1].empty();
    if (!unified && !lists_name(cells[1], "memory") && !lists_name(cells[1], "cpu")) continue;
    const std::string path = std::string(group.substr(cells[0].size() + cells[1].size() + 2)) + '/';
    // A mount is "ID PARENT DEVICE TOP FOLDER ... - TYPE SOURCE OPTIONS". It shows the groups from
    // TOP down, which in a container is the container's own.
    for (const std::string_view mount : split(mounts, '\n')) {
      if (mount.find(unified ? " - cgroup2 " : " - cgroup ") == std::string_view::npos) continue;
      const std::vector<std::string_view> fields = split(mount, ' ');
      if (fields.size() < 9 || (!unified && !lists_name(fields.back(), split(cells[1], ',')[0])))
        continue;
      const std::string top = mount_path(fields[3]);
      if (!path.starts_with(top + '/') || path.starts_with("/../")) continue;
      std::string folder = root + mount_path(fields[4]);
      tighten_grant(grant, folder, unified);
      for (const std::string_view name : split(std::string_view(path).substr(top.size()), '/')) {
        if (!name.empty()) tighten_grant(grant, folder.append("/").append(name), unified);
      }
    }
  }
  return grant;
}

std::uint64_t usable_memory() {
  constexpr std::uint64_t assumed = std::uint64_t{2} << 30;
  const std::uint64_t physical = sys::physical_memory();
  return std::min(own_grant().bytes, physical > 0 ? physical : assumed);
}

unsigned usable_cores() {
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(sys::allowed_cores(), 1, own_grant().cores));
}

}  // namespace grundy
