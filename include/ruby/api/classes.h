/* The core classes and modules, and finding an object's class. */

// clang-format off
extern VALUE rb_cArray, rb_cBasicObject, rb_cBinding, rb_cClass, rb_cComplex, rb_cDir, rb_cEncoding, rb_cEnumerator,
    rb_cFalseClass, rb_cFile, rb_cFloat, rb_cHash, rb_cIO, rb_cIOBuffer, rb_cInteger, rb_cMatch, rb_cMethod, rb_cModule,
    rb_cNilClass, rb_cNumeric, rb_cObject, rb_cProc, rb_cRandom, rb_cRange, rb_cRational, rb_cRefinement, rb_cRegexp,
    rb_cSet, rb_cStat, rb_cString, rb_cStruct, rb_cSymbol, rb_cThread, rb_cTime, rb_cTrueClass, rb_cUnboundMethod;

extern VALUE rb_mComparable, rb_mEnumerable, rb_mErrno, rb_mFileTest, rb_mGC, rb_mKernel, rb_mMath, rb_mProcess,
    rb_mWaitReadable, rb_mWaitWritable;

extern VALUE rb_eArgError, rb_eEOFError, rb_eEncCompatError, rb_eEncodingError, rb_eException, rb_eFatal,
    rb_eFloatDomainError, rb_eFrozenError, rb_eIOError, rb_eIOTimeoutError, rb_eIndexError, rb_eInterrupt, rb_eKeyError,
    rb_eLoadError, rb_eLocalJumpError, rb_eMathDomainError, rb_eNameError, rb_eNoMatchingPatternError,
    rb_eNoMatchingPatternKeyError, rb_eNoMemError, rb_eNoMethodError, rb_eNotImpError, rb_eRangeError, rb_eRegexpError,
    rb_eRuntimeError, rb_eScriptError, rb_eSecurityError, rb_eSignal, rb_eStandardError, rb_eStopIteration,
    rb_eSyntaxError, rb_eSysStackError, rb_eSystemCallError, rb_eSystemExit, rb_eThreadError, rb_eTypeError,
    rb_eZeroDivError;
// clang-format on

/* The variable that holds the table of classes by number. The table moves as it grows. */
extern VALUE *const *const rutile_class_table;
extern VALUE rutile_hidden_class;

/* The singleton class, if there is one; 0 for a hidden object. `object` is not a special constant. */
RUTILE_INLINE VALUE RBASIC_CLASS(VALUE object) {
  VALUE klass = (*rutile_class_table)[(uint32_t)RBASIC(object)->flags >> 8];
  return klass == rutile_hidden_class ? 0 : klass;
}

static inline VALUE rb_class_of(VALUE v) {
  if (!RB_SPECIAL_CONST_P(v)) return RBASIC_CLASS(v);
  if (RB_FIXNUM_P(v)) return rb_cInteger;
  if (RB_FLONUM_P(v)) return rb_cFloat;
  if (RB_SYMBOL_P(v)) return rb_cSymbol;
  return v == Qnil ? rb_cNilClass : v == Qtrue ? rb_cTrueClass : rb_cFalseClass;
}
#define CLASS_OF rb_class_of
