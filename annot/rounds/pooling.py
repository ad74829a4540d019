from annot.task.pooling import Pooler as Pooler
