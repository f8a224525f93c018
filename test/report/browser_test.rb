# frozen_string_literal: true

require_relative "../support/report_driver"

# The page in Chromium. fixtures/use_page.js is added to it, uses it as a person would, and writes down what it saw.
class BrowserTest < ReportDriver
  FLAGS = %w[--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
             --disable-component-update --disable-sync --window-size=1280,900 --dump-dom].freeze
  NAME = %(</script><img src=x onerror="document.title='broken'"><!--)

  def browse
    watch = "<script>const errors = []; onerror = message => errors.push(message);</script>"
    write("used.html", html.sub("</head>") { "#{watch}</head>" } + "<script>#{File.read("#{FIXTURES}/use_page.js")}</script>")
    result = command(ENV.fetch("CHROMIUM", "chromium"), *FLAGS, *("--no-sandbox" if Process.euid.zero?),
                     "--user-data-dir=#{path("profile")}", "file://#{path("used.html")}")
    JSON.parse(result.stdout[/data-seen="([^"]*)"/, 1].to_s.unpack1("m").force_encoding("UTF-8"))
  end

  def test_the_page_works_and_names_stay_text
    write("</script>.rb", <<~RUBY)
      #{WORK}SHAPES = Array.new(9) { Class.new { def area = 1 }.new } * 500
      class Object; def busy(shapes) = shapes.sum { it.area } end # #{NAME} \xFF
      name = #{NAME.dump}
      Array.class_eval("def run = self <= 1; def <=(_) = busy(self)", name + ".rb")
      until_sampled { SHAPES.run }
    RUBY
    data_of("./</script>.rb", NAME)
    seen = browse
    assert_equal [[], 0, 0], seen.values_at("errors", "images", "requests")
    assert_equal "./</script>.rb '#{NAME}'", seen["heading"]
    assert_match(/The call of area meets too many classes.*#{Regexp.escape("# #{NAME} \\xFF")}/m, seen["finding"])
    assert_includes seen["notes"], "did not inline area for other classes: megamorphic"
    assert_includes seen["tips"].join, "#{NAME}.rb:1"
    assert_equal [true, true, true], seen.values_at("zoomed", "painted", "filtered")
    refute_match %r{https?://}, html
  end
end
