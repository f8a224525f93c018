# These run on the build machine's Ruby, as the tools do.
inherit_from: ../../tools/.rubocop.yml
