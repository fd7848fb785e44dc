// The sentences that the formats share. None is escaped.

#ifndef APB_LIB_REPORT_WORDING_H
#define APB_LIB_REPORT_WORDING_H

#include "Formats.h"

namespace apb::report {

/// As in "1 loop" and "2 loops".
std::string counted(size_t Count, llvm::StringRef Noun);

/// The target, the rules, and the number of tools, programs and threads.
std::string settingOf(const Assessment &All);

/// Empty unless jobs are missing, or steps could not be checked.
std::string gapOf(const Results &Found);

/// How many warnings are open, of each rank, and how many are dismissed.
std::string outlookOf(const Assessment &All);

/// How many open misses each tool has; empty if none has any.
std::string missesOf(const Assessment &All);

/// One line for each loop that running cleared.
std::vector<std::string> clearedLoopsOf(const Results &Found);

/// "FILE:LINE:COLUMN", in the output if the loop is there.
std::string placeOf(const judge::Judgement &Loop);

std::string summaryOf(const Warning &Found);

/// The differences, the guard, and what passing runs say.
std::vector<std::string> notesOf(const Warning &Found);

/// The recorded verdict with its note; empty if there is none.
std::string verdictOf(const Warning &Found);

/// What follows `apb verdict ID VERDICT`, quoted for a shell.
std::string verdictArguments(const RenderOptions &Options);

/// What text and Markdown list: the first few open warnings that are no
/// misses, or every warning with the dismissed ones last.
std::vector<const Warning *> shortList(const Assessment &All,
                                       const RenderOptions &Options);

/// Tells of the warnings that \p Listed leaves out; empty if there are none.
std::string omissionsOf(const Assessment &All, size_t Listed);

} // namespace apb::report

#endif
