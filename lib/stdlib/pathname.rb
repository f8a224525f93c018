# frozen_string_literal: true

# A path as an object. The core library autoloads this file.
class Pathname
  require_relative "pathname/file_system"

  def initialize(path)
    path = path.to_path if !path.is_a?(String) && path.respond_to?(:to_path)
    text = String.try_convert(path) or raise TypeError, "Pathname.new requires a String, #to_path or #to_str"
    raise ArgumentError, "pathname contains null byte" if text.include?("\0")

    @path = text.dup
  end

  def freeze
    @path.freeze
    super
  end

  def to_s = @path.dup
  alias to_path to_s

  def inspect = "#<Pathname:#{@path}>"
  def hash = @path.hash

  def ==(other) = other.is_a?(Pathname) && other.to_s == @path
  alias === ==
  alias eql? ==

  # The separator sorts first, which keeps a directory's contents together.
  def <=>(other) = (@path.tr("/", "\0") <=> other.to_s.tr("/", "\0") if other.is_a?(Pathname))

  def absolute? = @path.start_with?("/")
  def relative? = !absolute?
  def root? = absolute? && names.empty?

  def basename(...) = self.class.new(File.basename(@path, ...))
  def dirname = self.class.new(File.dirname(@path))
  def extname = File.extname(@path)
  def split = File.split(@path).map { |part| self.class.new(part) }
  def parent = self + ".." # rubocop:disable Style/StringConcatenation

  def sub(*arguments, &block)
    return self.class.new(@path.sub(*arguments)) unless block

    self.class.new(@path.sub(*arguments) do |text|
      block.binding.eval("proc { |match| $~ = match }").call(Regexp.last_match) if block.source_location
      yield text
    end)
  end

  def sub_ext(extension) = self.class.new(@path.delete_suffix(extname) + extension)

  def each_filename(&)
    return to_enum(:each_filename) unless block_given?

    names.each(&)
    nil
  end

  def ascend
    return to_enum(:ascend) unless block_given?

    yield self
    rest = @path
    until (rest = without_last_name(rest)).nil? || rest.empty?
      yield self.class.new(rest.match?(%r{\A/+\z}) ? rest : rest.sub(%r{/+\z}, ""))
    end
  end

  def descend(&)
    return to_enum(:descend) unless block_given?

    ascend.reverse_each(&)
    nil
  end

  # A name followed by `..` may be a link to elsewhere, so `consider_symlink` keeps both.
  def cleanpath(consider_symlink = false) # rubocop:disable Style/OptionalBooleanParameter
    kept = names.each_with_object([]) do |name, result|
      next if name == "." || (name == ".." && absolute? && result.empty?)

      name == ".." && !consider_symlink && result.any? && result.last != ".." ? result.pop : result << name
    end
    text = kept.empty? && relative? ? "." : "#{"/" if absolute?}#{kept.join("/")}"
    text += directory_mark if consider_symlink && kept.any? && kept.last != ".."
    self.class.new(text.dup.force_encoding(@path.encoding))
  end

  # Each `..` that `other` begins with takes a name off this path. The rest of both is left as it is.
  def +(other)
    right = (other.is_a?(Pathname) ? other : Pathname.new(other)).to_s
    return Pathname.new(right) if right.start_with?("/")

    left = @path
    loop do
      right = right.sub(%r{\A(\.(/+|\z))+}, "")
      left = without_last_name(left) while last_name(left) == "."
      break unless right.match?(%r{\A\.\.(/|\z)}) && !left.empty? && last_name(left) != ".."

      left = without_last_name(left) || left
      right = right.sub(%r{\A\.\./*}, "")
    end
    Pathname.new(joined(left, right))
  end
  alias / +

  def join(*others)
    return self if others.empty?

    parts = [self, *others.map { |other| other.is_a?(Pathname) ? other : Pathname.new(other) }]
    parts.reverse.reduce { |right, left| left + right }
  end

  def relative_path_from(base)
    target = cleanpath
    base = (base.is_a?(Pathname) ? base : Pathname.new(base)).cleanpath
    if target.absolute? != base.absolute?
      raise ArgumentError, "different prefix: #{(target.absolute? ? "/" : "").inspect} and #{base.to_s.inspect}"
    end

    down, up = [target, base].map { |path| path.each_filename.to_a - ["."] }
    [down, up].each(&:shift) while down.any? && down.first == up.first
    raise ArgumentError, "base_directory has ..: #{base.to_s.inspect}" if up.include?("..")

    steps = ([".."] * up.size) + down
    Pathname.new(steps.empty? ? "." : steps.join("/"))
  end

  private

  def names = @path.split("/").reject(&:empty?)
  def last_name(text) = text[%r{([^/]+)/*\z}, 1]

  # nil if there is no name.
  def without_last_name(text) = (text.sub(%r{[^/]+/*\z}, "") if last_name(text))

  def directory_mark
    return "/." if names.last == "."

    @path.end_with?("/") ? "/" : ""
  end

  def joined(left, right)
    return right.empty? ? "." : right if left.empty?

    left = last_name(left) ? left.sub(%r{/+\z}, "") : left
    right.empty? ? left : File.join(left, right)
  end
end
