# frozen_string_literal: true

require_relative "../support/driver"

# The script sees only a PATH of stand-ins, on which Ninja is missing.
class SystemPackagesTest < Driver
  def setup
    super
    %w[cc cmake make pkg-config ruby].each { |name| stand_in(name, "exit 0") }
    stand_in("id", "echo 0")
    stand_in("env", 'shift; exec "$@"')
  end

  def test_check_names_what_is_missing_and_installs_nothing
    stand_in_apt
    result = packages("check")
    assert_status 1, result
    assert_includes result.stderr, "missing:\n  Ninja\nOn Debian: apt-get install ninja-build\n"
    assert_empty result.stdout
  end

  def test_install_says_so_first
    stand_in_apt
    result = packages("install")
    assert_status 0, result
    assert_equal <<~TEXT, result.stdout
      Installing missing system packages with apt-get: ninja-build
      apt-get update
      apt-get install --yes --no-install-recommends ninja-build
    TEXT
  end

  def test_install_only_names_them_on_other_systems
    result = packages("install")
    assert_status 1, result
    assert_includes result.stderr, "  Ninja\n"
  end

  private

  def stand_in(name, script) = write("bin/#{name}", "#!/bin/sh\n#{script}\n", mode: 0o755)
  def stand_in_apt = stand_in("apt-get", 'echo apt-get "$@"; [ "$1" = update ] || /bin/cp bin/cmake bin/ninja')

  def packages(action)
    command("#{ROOT}/tools/system-packages", action, "build", env: { "PATH" => path("bin"), "CC" => nil })
  end
end
