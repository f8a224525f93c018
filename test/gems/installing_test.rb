# frozen_string_literal: true

require_relative "../support/gem_driver"

# tools/lay-out installs the release build, whichever executable the other tests run.
class InstallingTest < GemDriver
  def setup
    super
    not_emulated "it installs this machine's own build"
  end

  def test_the_tree_works_wherever_it_is_moved
    assert_status 0, tool("lay-out", path("first"))
    File.rename(path("first"), path("second"))
    bin = path("second/bin")
    assert_prints "#{bin}/ruby\n", program("rutile", "-e", "puts Gem.ruby", bin: bin)
    succeed("gem", "install", "adder", bin: bin)
    assert_prints "5\n", program("ruby", "-radder", "-e", "p Adder.add(2, 3)", bin: bin)
    File.symlink("#{bin}/rake", path("linked"))
    assert_match(/\Arake, version/, succeed(path("linked"), "--version").stdout)
    %w[bundle irb rdoc ri].each { |name| assert_match(/\d\.\d/, succeed(name, "--version", bin: bin).stdout) }
    assert_prints "42", program("erb", write("page.erb", "<%= 6 * 7 %>"), bin: bin)
    assert_empty Dir.glob("#{path("second")}/**/*").select { |file| File.symlink?(file) } - ["#{bin}/ruby"]
  end

  def test_installing_again_removes_only_what_an_earlier_version_put_there
    old = write("prefix/lib/rutile/4.0.0/gone/old.rb", "")
    own = write("prefix/lib/rutile/gems/4.0.0/specifications/own-1.0.gemspec", "")
    write("prefix/lib/rutile/files.txt", "lib/rutile/4.0.0/gone/old.rb\n")
    assert_status 0, tool("lay-out", path("prefix"))
    refute_path_exists File.dirname(old)
    assert_path_exists own
  end
end
