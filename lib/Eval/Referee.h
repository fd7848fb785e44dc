// Asks `apb check` about the loops on which a tool and the reference disagree,
// and about the reference itself.

#ifndef APB_LIB_EVAL_REFEREE_H
#define APB_LIB_EVAL_REFEREE_H

#include "Once.h"
#include "Steps.h"
#include "apb/Eval/Collection.h"
#include "apb/Eval/Settings.h"

namespace apb::eval {

/// Safe to use from several threads.
class Referee {
public:
  Referee(const Settings &Wanted, std::string Scratch)
      : Wanted(Wanted), Scratch(std::move(Scratch)) {}

  /// Adds the rulings. A source is empty if that side has none.
  void rule(const Program &Subject, const std::string &Reference,
            const std::string &Output, report::Job &Result);

private:
  struct Remark {
    /// Those in the checked source itself.
    std::vector<unsigned> Lines;
    std::string Text;
  };
  struct Answer {
    bool IsComplete = false;
    /// Its findings, or with `--loops` its loops; and the idle directives.
    std::vector<Remark> Remarks, Idle;
  };

  Answer ask(const Program &Subject, const std::string &Source,
             bool AboutLoops) const;
  const Answer &askOnce(const Program &Subject, const std::string &Source,
                        bool AboutLoops);

  const Settings &Wanted;
  std::string Scratch;
  Once<std::tuple<const Program *, std::string, bool>, Answer> Answers;
};

} // namespace apb::eval

#endif
