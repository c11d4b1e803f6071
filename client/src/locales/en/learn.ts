import { defineText } from "../../i18n/text";

export const t = defineText({
  en: {
    title: "Learn baccarat",
    steps: "Steps",
    step: "Step {number}: {title}",
    back: "Back",
    next: "Next",
    autoplay: "Autoplay",
    play: "Take a seat",
    keys: "← and → move between steps. Space starts and stops autoplay.",
    realHand: "Hand {number} of a real {decks}-deck shoe, after a burn of {burned} cards",

    dealTitle: "Two hands, four cards",
    dealText:
      "You hold no cards and make no choices. Two hands, called Player and Banker, are dealt by fixed rules, and you bet on which ends nearer to nine.",
    dealMore: "The cards go out in turn, Player first.",
    dealing: "The dealer draws from the shoe…",
    dealtTo: "{card} to {hand}",

    countTitle: "Only the last digit counts",
    countText: "Add up the cards and drop the tens. No hand can go bust, and suits do not matter.",
    values: "What each card counts",
    sum: "{hand}: {sum}",
    sumOverTen: "{hand}: {sum}, which counts {total}",

    naturalTitle: "A natural ends it",
    naturalText:
      "Two cards that make {naturals} are a natural. When either hand has one, nobody draws and the higher total wins at once.",

    playerTitle: "Player goes first",
    playerText:
      "Back to our hand, which has no natural. Player takes one more card on {draws}, and stands on {stands}. A third card lies crosswise.",

    stoodTitle: "If Player stands",
    stoodText:
      "In this hand Player stands. Banker's rule is then just as short: draw on {draws}, stand on {stands}.",

    chartTitle: "If Player draws",
    chartText: "Banker goes by its own total and the card that Player drew. The table explains every draw.",

    payTitle: "Three bets",
    payCaption: "What {stake} chips win or lose",
    ifWins: "{hand} wins",
    ifTie: "A tie",
    payPush: "A tie hands back the stakes on Player and Banker.",
    payCommission:
      "Banker acts last, so it wins more often: {banker} of hands to Player's {player}. Paid in full, it would beat the house by {ahead}. That is why its wins pay {commission} commission.",
    payTie:
      "Tie pays {pays} to 1, and costs far more than the others. A table that pays {better} to 1 cuts its house edge from {edge} to {betterEdge}.",
    edge: "House edge",
    edgeIs: "The house edge is what a bet loses on average, as a share of its stake.",

    runTitle: "The long run",
    runText:
      "Anything can happen in one shoe. Over {shoes} {shoes|shoe|shoes}, {hands} hands in all, each result settles on its exact odds.",
    runWarning:
      "These odds hold for standard punto banco only. No betting system, streak or scoreboard can move them: a system changes the stakes, never what each chip loses on average.",
    plot: "The share of hands won by Banker, Player and Tie as more are dealt, closing in on the exact odds",
    plotKey: "Solid: share of hands so far. Dashed: exact odds.",
    handsDealt: "Hands dealt",
    result: "Result",
    simulated: "Simulated",
    exact: "Exact",
    gap: "Gap",
    allowed: "3 standard errors",
    points: "Gaps are in percentage points. Chance alone seldom makes one larger than three standard errors.",
    method: "How this was worked out",
    methodRun:
      "Each {decks}-deck shoe is shuffled, burned and dealt to a cut card {cut} cards from its end, by the rules that deal at the table. That makes {each} hands a shoe.",
    methodExact:
      "The exact odds count every ordered draw of six cards from a fresh shoe. A standard error is √(p(1 − p) ÷ hands), where p is the exact chance.",
    methodRepeat: "To repeat both:",
  },
  zh: {
    title: "学习百家乐",
    steps: "步骤",
    step: "第 {number} 步：{title}",
    back: "上一步",
    next: "下一步",
    autoplay: "自动播放",
    play: "入座",
    keys: "按 ← 和 → 切换步骤，按空格键开始或停止自动播放。",
    realHand: "真实 {decks} 副牌牌靴的第 {number} 局，开局销牌 {burned} 张",

    dealTitle: "两手牌，四张牌",
    dealText: "你不用拿牌，也不用做决定。“闲”和“庄”两手牌按固定规则发出，你只需押哪一手更接近九点。",
    dealMore: "双方轮流得牌，闲家在先。",
    dealing: "荷官从牌靴中发牌…",
    dealtTo: "{card} 发给{hand}家",

    countTitle: "只看个位数",
    countText: "把牌的点数相加，去掉十位。不会爆牌，花色也无关紧要。",
    values: "每张牌的点数",
    sum: "{hand}家：{sum}",
    sumOverTen: "{hand}家：{sum}，算 {total} 点",

    naturalTitle: "天牌直接定胜负",
    naturalText: "前两张牌合计 {naturals} 点叫作天牌。只要一方拿到天牌，双方都不补牌，点数大者立即获胜。",

    playerTitle: "闲家先行",
    playerText: "回到刚才那局，双方都没有天牌。闲家 {draws} 点补一张，{stands} 点不补。第三张牌横着放。",

    stoodTitle: "闲家不补牌时",
    stoodText: "这一局闲家不补牌。此时庄家的规则同样简单：{draws} 点补牌，{stands} 点不补。",

    chartTitle: "闲家补牌时",
    chartText: "这时庄家要看自己的点数和闲家补到的那张牌。不必背下来：每次补牌，牌桌都会说明原因。",

    payTitle: "三种投注",
    payCaption: "投注 {stake} 筹码的输赢",
    ifWins: "{hand}赢",
    ifTie: "和局",
    payPush: "和局时，押闲和押庄的本金原数退回。",
    payCommission:
      "庄家后行动，所以赢得更多：庄赢 {banker}，闲赢 {player}。若全额赔付，押庄反而有 {ahead} 的优势，因此押庄赢了要付 {commission} 的佣金。",
    payTie:
      "押和 1 赔 {pays}，是代价最高的一注。若牌桌改为 1 赔 {better}，赌场优势就从 {edge} 降到 {betterEdge}。",
    edge: "赌场优势",
    edgeIs: "赌场优势是一注平均输掉的金额占本金的比例。",

    runTitle: "长期来看",
    runText: "一靴牌里什么都可能发生。但发完 {shoes} 靴、共 {hands} 局之后，每种结果都贴近其精确概率。",
    runWarning:
      "这些概率只适用于标准百家乐。任何投注法、长龙或路单都改变不了它们：投注法只改变注额，改变不了每个筹码的平均损失。",
    plot: "随着局数增加，庄、闲、和各自所占的比例逐渐贴近精确概率",
    plotKey: "实线：累计占比。虚线：精确概率。",
    handsDealt: "已发局数",
    result: "结果",
    simulated: "模拟",
    exact: "精确",
    gap: "差距",
    allowed: "3 倍标准误",
    points: "差距以百分点计。单凭运气，差距很少超过三倍标准误。",
    method: "计算方法",
    methodRun:
      "每靴 {decks} 副牌，洗牌、销牌后，按牌桌所用的同一套规则发到距末尾 {cut} 张的切牌为止，平均每靴 {each} 局。",
    methodExact:
      "精确概率是对新牌靴中六张牌的所有排列逐一计数得出的。标准误为 √(p(1 − p) ÷ 局数)，p 是精确概率。",
    methodRepeat: "可用以下命令重现：",
  },
});
