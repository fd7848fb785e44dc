// A judgement as JSON, in comparisons and in stored results.

#ifndef APB_JUDGE_JUDGEMENTJSON_H
#define APB_JUDGE_JUDGEMENTJSON_H

#include "apb/Judge/Judgement.h"
#include "apb/Support/Field.h"
#include "apb/Support/JSON.h"

namespace apb::judge {

nlohmann::ordered_json writeJudgement(const Judgement &Loop);
Judgement readJudgement(const Field &Loop);

} // namespace apb::judge

#endif
