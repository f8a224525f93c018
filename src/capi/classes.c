/* The variables for the core classes. They are set when the first extension is loaded, so start-up pays nothing. */
#include "capi/wrapper.h"
#include "vm/blocking.h"
#include "vm/constant_lookup.h"

// clang-format off
#define CLASS_VARIABLES(X) \
  X(rb_cArray, "Array") X(rb_cBasicObject, "BasicObject") X(rb_cBinding, "Binding") X(rb_cClass, "Class") \
  X(rb_cComplex, "Complex") X(rb_cDir, "Dir") X(rb_cEncoding, "Encoding") X(rb_cEnumerator, "Enumerator") \
  X(rb_cFalseClass, "FalseClass") X(rb_cFile, "File") X(rb_cFloat, "Float") X(rb_cHash, "Hash") X(rb_cIO, "IO") \
  X(rb_cIOBuffer, "IO::Buffer") X(rb_cInteger, "Integer") X(rb_cMatch, "MatchData") X(rb_cMethod, "Method") \
  X(rb_cModule, "Module") X(rb_cNilClass, "NilClass") X(rb_cNumeric, "Numeric") X(rb_cObject, "Object") \
  X(rb_cProc, "Proc") X(rb_cRandom, "Random") X(rb_cRange, "Range") X(rb_cRational, "Rational") \
  X(rb_cRefinement, "Refinement") X(rb_cRegexp, "Regexp") X(rb_cSet, "Set") X(rb_cStat, "File::Stat") \
  X(rb_cString, "String") X(rb_cStruct, "Struct") X(rb_cSymbol, "Symbol") X(rb_cThread, "Thread") X(rb_cTime, "Time") \
  X(rb_cTrueClass, "TrueClass") X(rb_cUnboundMethod, "UnboundMethod") X(rb_mComparable, "Comparable") \
  X(rb_mEnumerable, "Enumerable") X(rb_mErrno, "Errno") X(rb_mFileTest, "FileTest") X(rb_mGC, "GC") \
  X(rb_mKernel, "Kernel") X(rb_mMath, "Math") X(rb_mProcess, "Process") X(rb_mWaitReadable, "IO::WaitReadable") \
  X(rb_mWaitWritable, "IO::WaitWritable") X(rb_eArgError, "ArgumentError") X(rb_eEOFError, "EOFError") \
  X(rb_eEncCompatError, "Encoding::CompatibilityError") X(rb_eEncodingError, "EncodingError") \
  X(rb_eException, "Exception") X(rb_eFloatDomainError, "FloatDomainError") X(rb_eFrozenError, "FrozenError") \
  X(rb_eIOError, "IOError") X(rb_eIOTimeoutError, "IO::TimeoutError") X(rb_eIndexError, "IndexError") \
  X(rb_eInterrupt, "Interrupt") X(rb_eKeyError, "KeyError") X(rb_eLoadError, "LoadError") \
  X(rb_eLocalJumpError, "LocalJumpError") X(rb_eMathDomainError, "Math::DomainError") X(rb_eNameError, "NameError") \
  X(rb_eNoMatchingPatternError, "NoMatchingPatternError") \
  X(rb_eNoMatchingPatternKeyError, "NoMatchingPatternKeyError") X(rb_eNoMemError, "NoMemoryError") \
  X(rb_eNoMethodError, "NoMethodError") X(rb_eNotImpError, "NotImplementedError") X(rb_eRangeError, "RangeError") \
  X(rb_eRegexpError, "RegexpError") X(rb_eRuntimeError, "RuntimeError") X(rb_eScriptError, "ScriptError") \
  X(rb_eSecurityError, "SecurityError") X(rb_eSignal, "SignalException") X(rb_eStandardError, "StandardError") \
  X(rb_eStopIteration, "StopIteration") X(rb_eSyntaxError, "SyntaxError") X(rb_eSysStackError, "SystemStackError") \
  X(rb_eSystemCallError, "SystemCallError") X(rb_eSystemExit, "SystemExit") X(rb_eThreadError, "ThreadError") \
  X(rb_eTypeError, "TypeError") X(rb_eZeroDivError, "ZeroDivisionError")
// clang-format on

#define AS_DEFINITION(variable, path) VALUE variable;
CLASS_VARIABLES(AS_DEFINITION)
VALUE rb_eFatal, rutile_hidden_class;
VALUE *const *const rutile_class_table = (VALUE *const *)&class_table;

#define AS_ROW(variable, path) {&(variable), path},
static const struct {
  VALUE *variable;
  char path[32];
} rows[] = {CLASS_VARIABLES(AS_ROW)};

/* It is no kind of BasicObject and it is its own class, so ObjectSpace lists neither it nor its instances. */
static Class *hidden_class_new(void) {
  Class *class = module_new(classes.module);
  class->object.header.class_id = class->id;
  value_store(class, &class->name, string_deduplicated(string_from_text("hidden object")));
  return class;
}

static void keep(VALUE *variable, Value value) {
  heap_add_root(variable);
  *variable = value;
}

void class_variables_start(void) {
  for (size_t i = 0; i < COUNT_OF(rows); i++) keep(rows[i].variable, constant_at_path(rows[i].path));
  keep(&rb_eFatal, (Value)fatal_class());
  keep(&rutile_hidden_class, (Value)hidden_class_new());
}
