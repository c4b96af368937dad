// What the builtin summarizer knows of language. Structure, position and word counts work in any language;
// courtesies are known in several, and the other cues in English.

/** Alternatives may be spread over lines. `\b` knows only ASCII, so whole words are marked by lookarounds. */
function anyOf(phrases: string): string {
  return `(?:${phrases.trim().replace(/\s*\n\s*/g, "|")})`;
}

const END = String.raw`(?![\p{L}\p{N}])`;

function words(phrases: string): RegExp {
  return new RegExp(String.raw`\b${anyOf(phrases)}\b`, "i");
}

const HELLO = anyOf(`
  hi|hiya|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern
  hallo|guten (?:tag|morgen|abend)|sehr geehrter?|liebe[rs]?|bonjour|bonsoir|salut|hola|buen[oa]s (?:días|tardes|noches)
  estimad[oa]s?|olá|bom dia|boa tarde|prezad[oa]s?|ciao|buongiorno|gentile|здравствуйте|добрый день|привет`);

export const GREETING = new RegExp(`^(?:${HELLO}${END}|您好|你好|こんにちは|안녕하세요)`, "iu");

/** The name after a greeting, up to punctuation or the end of the line. */
export const ADDRESSEE =
  /^(?:,?(?:(?: (?:(?:Mrs?|Ms|Dr)\.|\p{Lu}[\p{Ll}'-]+)){1,3}| [\p{L}@_-]+(?: [Tt]eam| support)?) ?(?:[,.!:;]+|[–—-] |$)|[ ,.!:;，、。！–—-]*)\s*/u;

/** These count only before punctuation, so that "OK button" and "Perfect Fit jeans" are kept. */
const INTERJECTION = `${anyOf(`
  ok|okay|oh|oh no|ah|um|uh|hmm|sure|great|perfect|awesome|alright|got it|gotcha|no problem|no worries|of course|bump
  please (?:help|advise|hold)(?: me)?`)}(?= ?(?:[,.!–—-]|thank|$))`;

const THANKS = anyOf(`
  (?:many )?thanks?|thx|cheers|(?:vielen )?danke?|merci|(?:muchas )?gracias|obrigad[oa]|grazie|спасибо`);

export const SIGN_OFF = new RegExp(
  `^(?:${anyOf(`
    (?:${THANKS}(?: you)?(?: again| in advance| so much| a lot)?(?:,| and| &)? ?)?(?:(?:with )?(?:best|kind|warm|warmest) )?(?:regards|wishes)
    ${THANKS}(?: you)?(?: again| in advance| so much| a lot)?|best|all the best|br|warmly|(?:yours )?(?:sincerely|faithfully|truly)
    (?:mit )?(?:freundlichen?|viele|beste|liebe) grü(?:ß|ss)en?|(?:bien )?cordialement|(?:un )?saludos?|atentamente|atenciosamente
    cordiali saluti|с уважением|此致`)}[ ,.!]*|--|(?:sent from|get outlook for) .*)$`,
  "iu",
);

/** How a sentence starts when it is only there to be polite. */
export const COURTESY = new RegExp(
  `^(?:${anyOf(`
    ${THANKS}|${INTERJECTION}
    (?:(?:i|we)(?:'m|'re| am| are|m)? )?(?:(?:so|very|really|truly|terribly|sincerely|do|completely|totally|greatly) )*(?:sorry|apologi[sz]e|appreciate|understand|hope|glad)
    (?:(?:our|my) )?(?:sincere )?apologies|you(?:'re| are) (?:very )?welcome|have an? (?:nice|good|great|lovely|wonderful)
    (?:(?:i|we)(?:'d|'ll|'m|'re|d| would| will| am| are) )?(?:be )?(?:more than )?(?:happy|glad|here|like|love|want) to (?:help|assist)
    (?:how|what) (?:can|may) (?:i|we)|(?:please )?(?:feel free|(?:don't|do not) hesitate|let (?:me|us) know (?:if|how)|keep us)
    (?:is there )?anything else|if you (?:have|need) any|my name is|welcome to|one moment
    (?:i |we )?look(?:ing)? forward|any (?:help|ideas?|updates?|news)|same (?:thing |issue |problem )?here|me too
    es tut (?:mir|uns) leid|entschuldigen sie|(?:nous sommes |je suis )?désolée?s?|lamentamos|lo sentimos|извините`)}${END}|${anyOf(`
    (?:非常|很|十分)?(?:谢谢|感谢|抱歉)|对不起|不客气|好的|请问有什么|(?:いつも)?お世話になって|.{0,12}ありがとうございま|.{0,16}申し訳|.{0,8}よろしくお願い|감사합니다|죄송합니다`)})`,
  "iu",
);

export const SMALL_PRINT = words(`
  intended (?:solely |only )?(?:for the (?:use|addressee|named)|recipient)|(?:e-?mail|message|attachments)[^.]{0,50}(?:confidential|privileged)
  received this (?:e-?mail|message|communication) in error|to unsubscribe|all rights reserved|do not reply to this
  reply above this line|automatically (?:marked|generated|closed)|consider the environment`);

/** Words before a colon that name a field or a section, not a person. */
export const FIELD = new RegExp(
  `^${anyOf(`
    subject|re|fwd?|to|cc|bcc|date|sent|from|title|summary|description|details|notes?|nb|ps|p\\.s\\.|edit|update|error|warning|info|debug
    \\w+(?:error|exception)|steps?(?: \\d+)?|expected|actual|results?|environment|os|browser|device|platform|version|model|url|link|logs?
    output|example|problem|issue|question|reason|cause|solution|workaround|fix|status|priority|order|account|invoice|phone|tel|fax|mobile
    e-?mail|name|address|background|context|methods?|objectives?|conclusions?|abstract|tl;dr|important|impact|also|however|first|second`)}(?: (?:id|no\\.?|number|code|message|results?|behaviou?r|version))?$`,
  "i",
);

export const STAFF_NAME =
  /agent|support|help|service|care|admin|operator|\bbot\b|\bteam\b|客服|サポート|担当/i;

export const PERSONAL = words("i|i'm|my|me|you|your|please|thanks|thank|hi|hello|sorry");
export const OWN_CASE = words("my|i (?:have|had|am|was|tried|get|got|can't|cannot|need|want)|i'm|still");
export const ADDRESSES_READER = words("you|your|you'll|you're|we|we've|we'll|we're|our|please");

/** A question, with or without its question mark. */
export const QUESTION =
  /[?？؟]$|^(?:(?:when|what|which|how|where) )?(?:can|could|would|do|did|have|are) you\b/i;

export const PROBLEM = words(`
  not|no|never|cannot|\\w+n't|cant|wont|dont|doesnt|didnt|isnt|hasnt|havent|unable|errors?|fail\\w*|crash\\w*|broken?|stuck|stopped
  missing|lost|wrong|late|delay\\w*|cancel\\w*|damaged|charged?|twice|refund|slow|down|locked|keeps?|bug|blank|instead
  need to|want to|would like|how (?:do|can|to)|is (?:it possible|there a)|why|nicht|kein\\w*|pas|não`);

/** Something was done, found or promised. */
export const RESOLUTION = words(`
  fix(?:ed|es)?|resolved|solved|refund(?:ed)?|replace(?:d|ment)|credited|issued|reset|restored|released|deployed|shipped|reverted|merged
  escalated|forwarded|logged|caused?|because|due to|workaround|duplicate|known (?:issue|bug)|aware of|should (?:now|be|work|see|arrive|appear)
  (?:i|we)(?:'ve|ve| have| just) (?:\\w+ )?(?:\\w+ed|sent|made|set|found)|(?:has|have) been \\w+|will (?:be|arrive|receive|appear|ship|send)|(?:i|we)(?:'ll| will)`);

export const ADVICE = words(`
  try|tried|you (?:can|could|may|should|need|must|will|would|have to)|you'll|please|recommend|suggest|make sure|go to|click|select|use|set
  (?:re)?install\\w*|restart\\w*|upgrad\\w+|update|clear\\w*|enable|disable|call|contact|visit|unfortunately|afraid|unable|cannot|can't|not (?:possible|supported|available)`);

/** Staff ask the customer to wait, or close the ticket, without giving an answer. */
export const HOLDING = words(`
  look(?:ing)? into|(?:take|taking|have) a (?:closer )?look|investigat\\w+|get back to you|let me (?:check|see|look|pull)|bear with|dm|direct message
  (?:clos\\w+|mark\\w*) (?:this|the|it)|haven't heard|survey|received your|let (?:us|me) know`);

/** The customer says how it ended. */
export const OUTCOME = words(`
  (?:that|it|this) (?:worked|works|fixed|solved|helped|did (?:it|the trick))|^works|work(?:s|ing) (?:now|again|fine|great|for me)|(?:fixed|solved|resolved|sorted)
  all good|never ?mind|figured|can now|now i can|(?:came|went) through|still (?:not|no|get\\w*|see\\w*|fail\\w*|broken|happen\\w*|\\w+n't)|did(?:n't| not) (?:work|help)`);

/** The writer says what the text itself offers or concludes. */
export const THESIS = words(`
  (?:we|i) (?:\\w+ )?(?:propose|present|introduce|argue|describe|develop|recommend|conclude|decided?|announce|report|show|study|investigate|explore)d?
  (?:this|the present) (?:paper|work|article|report|study|post|document|essay|proposal|memo|guide|note)|(?:is|are) proposed
  in (?:conclusion|summary|short)|to sum up|the (?:purpose|goal|aim|main point) (?:of|is)|(?:decided|agreed) (?:to|that|on)`);

export const NOVELTY = words("propose[ds]?|introduces?|presents?|new|novel|called");

/** The start of a sentence that makes sense only after the one before it. */
export const DEPENDENT =
  /^(?:it|they|these|those|he|she|that|this (?:is|was|will|should|means)|but|and|also|however|moreover|furthermore|finally|then|second|additionally|in addition|for example)\b/i;

export const STOP_WORDS = new Set(
  `the and for are but not you all any can had has have her his its our out was were will with this that these those
  from they them their there then than what when where which while who why how would could should been being into
  about also just only some such very more most other over your yours does did get got one may because here yeah
  okay like know think well really thing things going gonna mean right kind sort want maybe actually something`.split(
    /\s+/,
  ),
);
