# shellcheck shell=sh disable=SC2154
# Starts the jar with the caller's arguments. Both launchers end by sourcing this, having set:
#   java, jar   what to run
#   launcher    the folder of this file
#   cache       a folder for the class archive, which is skipped if that cannot be written

# Saves the classes that typical commands load, for Java to map at the next start. A Java that
# cannot do so gets an empty archive, which it ignores.
# Java 17 never compiles a method that was waiting for the compiler when it was archived
# (JDK-8306460). With -Xbatch, none is left waiting.
archive_classes() {
  draft=$archive.$$
  "$java" -XX:ArchiveClassesAtExit="$draft" -Xbatch -XX:TieredStopAtLevel=1 \
    -cp "$jar" dev.varve.cli.Training "$launcher" || true
  [ -f "$draft" ] || : >"$draft"
  mv -f "$draft" "$archive"
}

# An archive fits one build of Java and one place of the jar.
# shellcheck disable=SC2012 # The listing is hashed, not parsed.
key=$(LC_ALL=C TZ=UTC ls -dLil "$java" "$jar" | cksum)
archive=$cache/classes-${key%% *}.jsa
if [ ! -f "$archive" ] && [ -w "$cache" ]; then
  (archive_classes) </dev/null >/dev/null 2>&1
fi

# Java decodes arguments and file names by the locale, and an ASCII one would garble them.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;;
esac

# These runs are many small statements and over in seconds, before the optimizing compiler pays off.
# The quick compiler is cheap enough to take methods early.
compiler=-XX:+TieredCompilation
case ${1:-} in
  test | verify) compiler='-XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.3' ;;
esac

# These keep the JavaScript engine from printing warnings on Java 24 and later.
quiet='-Dsun.misc.unsafe.memory.access=allow -Dpolyglotimpl.AttachLibraryFailureAction=ignore'

# Pauses do not matter to these commands, so they take collectors that cost less than the default.
# Java refuses a second collector, so the user's choice comes first.
heap=
case ${1:-}:${JAVA_OPTS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-} in
  *:*Use*GC*) ;;
  # Most of what loading makes stays in use, so the heap starts at its full size, and nearly all
  # of it is the old generation. The small young one is used again instead of fresh memory.
  # With less inlining, the few hot loops are optimized early in the run instead of late.
  history:* | check:*)
    heap='-XX:+UseParallelGC -XX:InitialRAMPercentage=25 -XX:NewRatio=30 -XX:MaxTenuringThreshold=0'
    compiler=-XX:FreqInlineSize=100
    ;;
  # Little outlives a trial, so one thread collects it quickly.
  verify:*) heap=-XX:+UseSerialGC ;;
esac

# Where Linux gives huge pages only on request, they spare those heaps most of their page faults.
if [ -n "$heap" ] && grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
  heap="$heap -XX:+UseTransparentHugePages"
fi

set -f
# shellcheck disable=SC2086 # These variables hold several words.
exec "$java" -XX:SharedArchiveFile="$archive" -Xshare:auto -Xlog:disable -XX:-UsePerfData \
  $compiler $quiet $heap ${JAVA_OPTS:-} -jar "$jar" "$@"
