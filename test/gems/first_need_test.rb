# frozen_string_literal: true

require_relative "../support/gem_driver"

class FirstNeedTest < GemDriver
  IS_LOADED = "p $\".any? { it.end_with?('/rubygems.rb') }"

  def test_rubygems_stays_unloaded_until_it_is_needed
    ["1", "require 'fileutils'; require 'rbconfig'; RbConfig.ruby", "class Other; end; (nope rescue $!.message)",
     "require 'set'; RuntimeError.new.detailed_message"].each do |code|
      assert_prints "false\n", ruby("#{code}; #{IS_LOADED}")
    end
  end

  def test_each_preloaded_constant_is_there
    %w[Gem Monitor MonitorMixin RbConfig CROSS_COMPILING RUBYGEMS_ACTIVATION_MONITOR DidYouMean ErrorHighlight
       SyntaxSuggest].each do |name|
      assert_prints "\"constant\"\nnil\n", ruby("p defined?(#{name}), Object.autoload?(:#{name})")
    end
    assert_prints "true\n", ruby("p Object.constants.include?(:Gem)")
    assert_includes ruby("Gem = 1").stderr, "already initialized constant Gem"
  end

  def test_preloaded_features_count_as_required
    %w[rubygems rubygems/version monitor rbconfig did_you_mean].each do |name|
      assert_prints "false\n", ruby("p require '#{name}'")
    end
  end

  def test_the_gem_method_and_a_failed_require_find_a_bundled_gem
    assert_prints "true\n", ruby("p gem 'matrix'")
    assert_prints "-2\n", ruby("require 'matrix'; p Matrix[[1, 2], [3, 4]].det")
  end

  def test_a_later_version_of_a_default_gem_wins
    @server.publish("tsort", "99.0", { "lib/tsort.rb" => "puts :later" })
    succeed("gem", "install", "tsort")
    assert_prints "later\n", ruby("require 'tsort'")
    assert_prints "false\n", ruby("require 'shellwords'; #{IS_LOADED}")
  end

  def test_default_gems_that_were_required_earlier_are_active
    assert_prints "true\n", ruby("require 'shellwords'; p Gem.loaded_specs.key?('shellwords')")
  end

  def test_what_the_program_changed_first_does_not_disturb_it
    assert_prints "#{path("gems")}\n/elsewhere\n", ruby("ENV['GEM_HOME'] = '/elsewhere'; puts Gem.dir, ENV['GEM_HOME']")
    assert_prints "[]\n", ruby("$:.clear; Gem::Version; p $:")
    assert_prints "Matrix\n", ruby("class Monitor; def initialize(x) = x; end; require 'matrix'; p Matrix")
  end

  def test_it_can_load_in_a_signal_handler
    assert_prints "Gem\n", ruby("trap('USR1') { p Gem; exit }; Process.kill(:USR1, $$); sleep")
    assert_prints "Ractor\n", ruby("Gem; trap('USR1') { RubyVM; p Ractor; exit }; Process.kill(:USR1, $$); sleep")
  end

  def test_an_error_is_reported_although_it_cannot_load
    no_descriptors = "Process.setrlimit(:NOFILE, 3)"
    ["Kernel.freeze", no_descriptors].each do |code|
      assert_includes ruby("#{code}; nope").stderr, "-e:1:in '<main>': undefined local variable or method 'nope'"
    end
  end

  def test_a_programs_own_methods_stay
    assert_prints ":own\n", ruby("module Kernel; def gem(*) = :own; end; Gem; p gem('x')")
    assert_includes ruby("class NameError; def detailed_message(**) = '!' + super; end; nope").stderr, ": !undefined"
  end

  def test_an_earlier_wrapper_of_require_sees_each_call_once
    aliased = "module Kernel; alias old require; def require(name) = (puts name if name == 'abbrev'; old(name)); end"
    prepended = "Kernel.prepend(Module.new { def require(name) = (puts name if name == 'abbrev'; super) })"
    [aliased, prepended].each do |code|
      assert_prints "abbrev\nAbbrev\n", ruby("#{code}; require 'abbrev'; p Abbrev")
      assert_prints "abbrev\nAbbrev\n", ruby("#{code}; Gem; require 'abbrev'; p Abbrev")
    end
  end

  def test_no_hook_sees_it_load
    ["TracePoint.new(:class) { p it }.enable", "set_trace_func(proc { |event| p event if event == 'class' })",
     "def Object.inherited(heir) = p(heir)", "class Module; def const_added(name) = p(name); end",
     "Module.prepend(Module.new { def method_added(name) = p(name) })",
     "StandardError.extend(Module.new { def inherited(heir) = p(heir) })",
     "module Kernel; alias old require; def require(name) = old(p(name)); end"].each do |code|
      assert_prints "Gem\n", ruby("#{code}; p Gem")
    end
    assert_prints "{}\n", ruby("require 'coverage'; Coverage.start; Gem; p Coverage.result")
  end

  def test_reflection_does_not_miss_it
    ["NameError.ancestors.map(&:name).include?('DidYouMean::Correctable')",
     "RuntimeError.subclasses.map(&:name).include?('Gem::Exception')",
     "ObjectSpace.each_object(Class).any? { it.name == 'Gem::Version' }",
     "method(:require).source_location.first.include?('rubygems')"].each do |code|
      assert_prints "true\n", ruby("p #{code}")
    end
  end

  def test_other_threads_wait_for_the_whole_of_it
    assert_prints "[true]\n", ruby(<<~RUBY)
      class String; prepend(Module.new { def freeze = (Thread.pass; super) }); end
      p Array.new(4) { |i| Thread.new { i.odd? ? Gem.respond_to?(:path) : require('abbrev') || true } }.map(&:value).uniq
    RUBY
  end

  def test_errors_come_with_help
    write("typo.rb", "[].frist\n")
    assert_match(/\n\[\]\.frist\n  \^{6}\nDid you mean\?  first\n/, program("ruby", "typo.rb").stderr)
    assert_prints "[:first]\n", ruby("p(([].frist rescue $!.corrections))")
    write("unclosed.rb", "def one\n  1\n\ndef two\n  2\nend\n")
    assert_includes program("ruby", "unclosed.rb").stderr, "Unmatched keyword, missing `end'"
  end

  def test_each_helper_can_be_disabled
    write("typo.rb", "[].frist\n")
    refute_includes program("ruby", "--disable=did_you_mean", "typo.rb").stderr, "Did you mean"
    refute_includes program("ruby", "--disable-error_highlight", "typo.rb").stderr, "^"
    assert_prints "nil\n", program("ruby", "--disable-syntax_suggest", "-e", "p defined?(SyntaxSuggest)")
  end

  def test_without_gems_nothing_is_there_until_it_is_required
    assert_prints "[nil, nil, false]\n",
                  program("ruby", "--disable-gems", "-e", "p [defined?(Gem), defined?(Monitor), respond_to?(:gem, true)]")
    assert_prints "Matrix\n", program("ruby", "--disable-gems", "-rrubygems", "-rmatrix", "-e", "p Matrix")
  end

  private

  def ruby(code) = program("ruby", "-e", code)
end
